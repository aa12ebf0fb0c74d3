"""The parts of the main and input boards' logic."""

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb.catalogue.kinds import (
    DO_41,
    SOIC_16,
    SOT_23,
    Extra,
    Kind,
    device,
)

_SOCKETS = (Extra(2, "Sullins", "PPTC201LFBN-RC", "20-pin socket, for the Pico"),)

LOGIC_KINDS: dict[v.Device | v.Passive, Kind] = {
    v.SHIFTER: device("Q", "Transistor_FET:BSS138", SOT_23, "onsemi", "BSS138"),
    v.PICO_FEED: device("D", "Diode:1N5819", DO_41, "Diodes", "1N5819-T"),
    v.SCHOTTKY: device("D", "Diode:BAT85", "Diode_THT:D_DO-35_SOD27_P7.62mm_Horizontal", "Nexperia", "BAT85,113"),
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
