"""The parts of the coil supply, its cut-off, the drivers and the sensing."""

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb.catalogue.kinds import (
    DO_41,
    NMOS,
    PMOS,
    SOT_23,
    TO_220,
    Kind,
    device,
    fuse_holder,
)

POWER_KINDS: dict[v.Device | v.Passive, Kind] = {
    v.MOSFET: device("Q", NMOS, TO_220, "Infineon", "IRL540NPBF"),
    v.BYPASS: device("Q", NMOS, TO_220, "Infineon", "IRFB4410ZPBF"),
    v.CUT_OFF: device("Q", PMOS, TO_220, "Littelfuse", "IXTP76P10T"),
    v.FLYBACK: device("D", "Diode:1N5404", "Diode_THT:D_DO-201AD_P15.24mm_Horizontal", "onsemi", "1N5404"),
    v.GATE_ZENER: device("D", "Device:D_Zener", DO_41, "onsemi", v.GATE_ZENER.number),
    v.BYPASS_ZENER: device("D", "Device:D_Zener", DO_41, "onsemi", v.BYPASS_ZENER.number),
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
    v.RESERVOIR_BLEED: device(
        *("R", "Device:R", "Resistor_THT:R_Axial_DIN0617_L17.0mm_D6.0mm_P25.40mm_Horizontal"),
        *("Vishay", "PR03000202201JAC00"),
    ),
    v.PRECHARGE: device(
        "R", "Device:R", "Resistor_THT:R_Axial_Power_L48.0mm_W12.5mm_P55.88mm", "Yageo", "SQP10AJB-4R7"
    ),
    v.BYPASS_DELAY: device("C", "Device:C", "Capacitor_SMD:C_1206_3216Metric", "Samsung", "CL31A106KBHNNNE"),
    v.MAIN_FUSE: fuse_holder(v.MAIN_FUSE, "0001.2512"),
    v.BANK_FUSE: fuse_holder(v.BANK_FUSE, "0001.2510"),
    v.LOGIC_FUSE: fuse_holder(v.LOGIC_FUSE, "0001.2507"),
}
