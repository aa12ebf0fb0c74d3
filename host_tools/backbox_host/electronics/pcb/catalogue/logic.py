"""The parts of the main and input boards' logic."""

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb.catalogue.kinds import (
    SOIC_16,
    SOT_23,
    Extra,
    Kind,
    device,
)

_SOD_123, _SMA, _SOIC_8 = "Diode_SMD:D_SOD-123", "Diode_SMD:D_SMA", "Package_SO:SOIC-8_3.9x4.9mm_P1.27mm"
_SOCKETS = (Extra(2, "Sullins", "PPTC201LFBN-RC", "20-pin socket, for the Pico"),)

LOGIC_KINDS: dict[v.Device | v.Passive, Kind] = {
    v.SHIFTER: device("Q", "Transistor_FET:BSS138", SOT_23, "onsemi", "BSS138"),
    v.PICO_FEED: device("D", "Diode:1N5819", _SOD_123, "Diodes", "1N5819HW-7-F"),
    v.SCHOTTKY: device("D", "Diode:BAT85", _SOD_123, "onsemi", "BAT54T1G"),  # its like, for surface mounting
    v.GPIO_SERIES: device("R", "Device:R", "Resistor_SMD:R_1206_3216Metric", "Panasonic", "ERJ-P08J472V"),
    v.OUTPUT_RIBBON_FUSE: device("F", "Device:Polyfuse", "Fuse:Fuse_1206_3216Metric", "Littelfuse", "1206L020YR"),
    v.INPUT_RIBBON_FUSE: device("F", "Device:Polyfuse", "Fuse:Fuse_1206_3216Metric", "Littelfuse", "1206L035/16YR"),
    v.ACCESSORY_FUSE: device("F", "Device:Polyfuse", "Fuse:Fuse_1812_4532Metric", "Bourns", "MF-MSMF110/16-2"),
    v.ACCESSORY_DIODE: device("D", "Diode:SS36", _SMA, "MDD", "SS36"),
    v.LOGIC_CLAMP: device("U", "Reference_Voltage:TL431DBZ", SOT_23, "Texas Instruments", "TL431BIDBZR"),
    v.LOGIC_STORE: device("C", "Device:C", "Capacitor_SMD:C_1206_3216Metric", "Samsung", "CL31A226KAHNNNE"),
    v.FIVE_FUSE: device("F", "Device:Fuse", "Fuse:Fuseholder_Littelfuse_Nano2_154x", "Littelfuse", "0154003.DR"),
    v.FIVE_CLAMP: device("D", "Device:D_TVS", "Diode_SMD:D_SMB", "Littelfuse", "SMBJ6.0CA"),
    v.FIVE_SWITCH: device("Q", "Transistor_FET:AO3401A", SOT_23, "Alpha & Omega", "AO3407A"),
    v.FIVE_STORE: device("C", "Device:C_Polarized", "Capacitor_SMD:CP_Elec_8x10", "Panasonic", "EEE-FK1C471P"),
    v.OVERVOLTAGE_SENSOR: device("Q", "Transistor_BJT:MMBT3906", SOT_23, "onsemi", "MMBT3906LT1G"),
    v.OVERVOLTAGE_ZENER: device("D", "Device:D_Zener", _SOD_123, "Vishay", "BZT52B5V1-E3-08"),
    v.WIRE_DIODES: device("D", "Diode:BAV99", SOT_23, "Nexperia", "BAV99,215"),
    v.WIRE_CLAMP: device("D", "Device:D_Zener", _SMA, "Littelfuse", "SMAJ5.0A"),
    v.IDENTITY: device("U", "Interface_Expansion:PCA9536D", _SOIC_8, "Texas Instruments", "PCA9536DR"),
    v.CLAMP: device("D", "Diode:BAT54S", SOT_23, "Nexperia", "BAT54S,215"),
    v.INPUT_REGISTER: device("U", "74xx:74HC165", SOIC_16, "Texas Instruments", "SN74HCS165DR"),
    v.OUTPUT_REGISTER: device("U", "74xx:74HCT595", SOIC_16, "Nexperia", "74HCT595D,118"),
    v.COIL_BUFFER: device("U", "74xx:74HCT541", "Package_SO:SOIC-20W_7.5x12.8mm_P1.27mm", "Nexperia", "74HCT541D,653"),
    v.SIGNAL_BUFFER: device(
        "U",
        "74xx:74AHCT125",
        "Package_SO:SOIC-14_3.9x8.7mm_P1.27mm",
        "Texas Instruments",
        "SN74AHCT125DR",
    ),
}

PICO = Kind(
    "A",
    "Pico or Pico 2",
    "MCU_Module:RaspberryPi_Pico",
    "Module:RaspberryPi_Pico_Common_THT",
    "Raspberry Pi",
    "SC0917",
    _SOCKETS,
)
SOLDER_JUMPER = Kind(
    *("JP", "solder jumper", "Jumper:SolderJumper_3_Bridged12"),
    *("Jumper:SolderJumper-3_P1.3mm_Bridged12_RoundedPad1.0x1.5mm", "", ""),
)
