"""The parts of the coil supply, its cut-off, the drivers and the sensing."""

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb.catalogue.kinds import (
    SOT_23,
    Kind,
    device,
    fuse_holder,
)

_LIBRARY = "CDFER/JLCPCB-Kicad-Library"
_SOD_123, _SMC = "Diode_SMD:D_SOD-123", "Diode_SMD:D_SMC"

POWER_KINDS: dict[v.Device | v.Passive, Kind] = {
    v.MOSFET: device(
        *("Q", "Transistor_FET:Q_NMOS_GDS", "Package_TO_SOT_SMD:TO-252-2", "Infineon", "IRLR3110ZTRPBF"),
        *("C67277", "another project's parts list"),
    ),
    v.CUT_OFF: device("Q", "Transistor_FET:Q_PMOS_GDS", "Package_TO_SOT_SMD:TO-263-2", "Littelfuse", "IXTA76P10T"),
    v.CUT_OFF_SWITCH: device("Q", "Transistor_FET:BSS123", SOT_23, "onsemi", "BSS123"),
    v.FLYBACK: device("D", "Device:D_Schottky", "Diode_SMD:D_SMB", "any", "SS510B", "C7420368", _LIBRARY),
    v.SECOND_DIODE: device("D", "Device:D_Schottky", _SMC, "any", "SK1010C", "C18199193", _LIBRARY),
    v.RAIL_CLAMP: device("D", "Device:D_Zener", _SMC, "Littelfuse", "SMDJ54A"),
    v.GATE_ZENER: device("D", "Device:D_Zener", _SOD_123, "any", "MM1Z12", "C22379459", _LIBRARY),
    v.SOFT_START_DIODE: device("D", "Device:D", _SOD_123, "any", "1N4148W", "C81598", _LIBRARY),
    v.SOFT_START: device("C", "Device:C", "Capacitor_SMD:C_1206_3216Metric", "Murata", "GRM31MR72A474KA35L"),
    v.FEED_STORE: device(
        "C", "Device:C_Polarized", "Capacitor_THT:CP_Radial_D10.0mm_P5.00mm", "Nichicon", "UVR2A101MPD"
    ),
    v.INDICATOR: device("D", "Device:LED", "LED_SMD:LED_0805_2012Metric", "Lite-On", "LTST-C170KRKT"),
    v.MONITOR: device("U", "Power_Supervisor:TCM810", SOT_23, "Microchip", "TCM810MVNB713"),
    v.AMPLIFIER: device(
        "U",
        "Amplifier_Current:INA180A2",
        "Package_TO_SOT_SMD:SOT-23-5",
        "Texas Instruments",
        "INA180A2IDBVR",
    ),
    v.shunt(2): device(
        "R", "Device:R_Shunt", "Resistor_SMD:R_Shunt_Isabellenhuette_BVR4026", "Bourns", "CSS4J-4026K-2L00F"
    ),
    v.RESERVOIR: device(
        "C",
        "Device:C_Polarized",
        "Capacitor_THT:CP_Radial_D35.0mm_P10.00mm_SnapIn",
        "Nichicon",
        "LLS1J103MELC",
    ),
    v.INPUT_FUSE: fuse_holder(v.INPUT_FUSE, "0001.2511"),
    v.MAIN_FUSE: fuse_holder(v.MAIN_FUSE, "0001.2512"),
    v.BANK_FUSE: fuse_holder(v.BANK_FUSE, "0001.2510"),
    v.LOGIC_FUSE: fuse_holder(v.LOGIC_FUSE, "0001.2507"),
}
