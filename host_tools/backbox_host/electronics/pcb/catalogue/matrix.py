"""The parts of the matrix and lamp boards."""

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb.catalogue.kinds import SOIC_16, SOT_23, Kind, device, fuse_holder

_SOIC_14 = "Package_SO:SOIC-14_3.9x8.7mm_P1.27mm"
_DPAK = "Package_TO_SOT_SMD:TO-252-2"
_TI, _AOS = "Texas Instruments", "Alpha & Omega"
_PEERS = "the parts lists of published boards"

MATRIX_KINDS: dict[v.Device | v.Passive, Kind] = {
    v.COLUMN_REGISTER: device("U", "74xx:74HC164", _SOIC_14, _TI, "SN74HCS164DR"),
    v.COLUMN_TRANSISTOR: device("Q", "Transistor_BJT:MMBT5551L", SOT_23, "onsemi", "MMBT5551LT1G"),
    v.MATRIX_DIODE: device("D", "Diode:1N4148W", "Diode_SMD:D_SOD-123", "Diodes", "1N4148W-7-F"),
    v.ROW_COMPARATOR: device("U", "Comparator:LM339", _SOIC_14, _TI, "LM339DR"),
    v.LAMP_ISOLATOR: device("U", "Isolator:ISO7761DW", "Package_SO:SOIC-16W_7.5x10.3mm_P1.27mm", _TI, "ISO7761DWR"),
    v.LAMP_REGULATOR: device(
        "U", "Regulator_Linear:HT75xx-1-SOT89", "Package_TO_SOT_SMD:SOT-89-3", "Holtek", "HT7550-1"
    ),
    v.LAMP_RESERVOIR: device("C", "Device:C", "Capacitor_SMD:C_1206_3216Metric", "Samsung", "CL31A106KBHNNNE"),
    v.LAMP_SURGE_CLAMP: device("D", "Device:D_TVS", "Diode_SMD:D_SMA", "Littelfuse", "SMAJ20CA"),
    v.LAMP_MOSFET: device("Q", "Transistor_FET:AO3400A", SOT_23, _AOS, "AO3400A", "C20917", _PEERS),
    v.LAMP_COLUMN_MOSFET: device("Q", "Transistor_FET:Q_PMOS_GDS", _DPAK, _AOS, "AOD4185", "C400894", _PEERS),
    v.LAMP_COLUMN_PULLER: device("Q", "Transistor_FET:2N7002", SOT_23, "Nexperia", "2N7002,215"),
    v.LAMP_ROW_MOSFET: device("Q", "Transistor_FET:Q_NMOS_GDS", _DPAK, _AOS, "AOD4184A", "C99124", _PEERS),
    v.LAMP_TIMER: device("U", "74xx:74HCT123", SOIC_16, "Nexperia", "74HCT123D,653"),
    v.LAMP_BANK_FUSE: fuse_holder(v.LAMP_BANK_FUSE, "0001.2508"),
    v.LAMP_MATRIX_FUSE: fuse_holder(v.LAMP_MATRIX_FUSE, "0001.2512"),
}

# No plug that carries coil voltage fits it.
LAMP_TERMINAL = Kind(
    *("J", "screw terminal", "Connector:Screw_Terminal_01x02"),
    "TerminalBlock_Phoenix:TerminalBlock_Phoenix_MKDS-1,5-2-5.08_1x02_P5.08mm_Horizontal",
    *("Phoenix Contact", "1715721"),
)
