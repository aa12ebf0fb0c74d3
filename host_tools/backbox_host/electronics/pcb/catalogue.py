"""The part that is ordered for each value of the circuit, with its symbol and footprint in KiCad's libraries."""

from typing import NamedTuple

from backbox_host.electronics.circuit import values as v


class Extra(NamedTuple):
    """Something that is plugged on, or in."""

    quantity: int
    maker: str
    number: str
    what: str


class Kind(NamedTuple):
    prefix: str
    value: str
    symbol: str
    footprint: str
    maker: str
    number: str
    extras: tuple[Extra, ...] = ()


_TO_220 = "Package_TO_SOT_THT:TO-220-3_Vertical"
_SOT_23 = "Package_TO_SOT_SMD:SOT-23"
_SOIC_16 = "Package_SO:SOIC-16_3.9x9.9mm_P1.27mm"
_DO_41 = "Diode_THT:D_DO-41_SOD81_P10.16mm_Horizontal"
_NMOS, _PMOS = "Transistor_FET:IRF540N", "Transistor_FET:IRF9540N"  # any part with G, D and S in that order
_SOCKETS = (Extra(2, "Sullins", "PPTC201LFBN-RC", "20-pin socket, for the Pico"),)

_DEVICES: dict[v.Device | v.Passive, tuple[str, str, str, str, str]] = {
    v.MOSFET: ("Q", _NMOS, _TO_220, "Infineon", "IRL540NPBF"),
    v.BYPASS: ("Q", _NMOS, _TO_220, "Infineon", "IRFB4410ZPBF"),
    v.CUT_OFF: ("Q", _PMOS, _TO_220, "Littelfuse", "IXTP76P10T"),
    v.SHIFTER: ("Q", "Transistor_FET:BSS138", _SOT_23, "onsemi", "BSS138"),
    v.FLYBACK: ("D", "Diode:1N5404", "Diode_THT:D_DO-201AD_P15.24mm_Horizontal", "onsemi", "1N5404"),
    v.PICO_FEED: ("D", "Diode:1N5819", _DO_41, "Diodes", "1N5819-T"),
    v.SCHOTTKY: ("D", "Diode:BAT85", "Diode_THT:D_DO-35_SOD27_P7.62mm_Horizontal", "Nexperia", "BAT85,113"),
    v.CLAMP: ("D", "Diode:BAT54S", _SOT_23, "Nexperia", "BAT54S,215"),
    v.GATE_ZENER: ("D", "Device:D_Zener", _DO_41, "onsemi", v.GATE_ZENER.number),
    v.BYPASS_ZENER: ("D", "Device:D_Zener", _DO_41, "onsemi", v.BYPASS_ZENER.number),
    v.INDICATOR: ("D", "Device:LED", "LED_SMD:LED_0805_2012Metric", "Lite-On", "LTST-C170KRKT"),
    v.INPUT_REGISTER: ("U", "74xx:74HC165", _SOIC_16, "Texas Instruments", "SN74HCS165DR"),
    v.OUTPUT_REGISTER: ("U", "74xx:74HCT595", _SOIC_16, "Nexperia", "74HCT595D,118"),
    v.COIL_BUFFER: ("U", "74xx:74HCT541", "Package_SO:SOIC-20W_7.5x12.8mm_P1.27mm", "Nexperia", "74HCT541D,653"),
    v.SIGNAL_BUFFER: (
        "U",
        "74xx:74AHCT125",
        "Package_SO:SOIC-14_3.9x8.7mm_P1.27mm",
        "Texas Instruments",
        "SN74AHCT125DR",
    ),
    v.MONITOR: ("U", "Power_Supervisor:TCM810", _SOT_23, "Microchip", "TCM810MVNB713"),
    v.AMPLIFIER: (
        "U",
        "Amplifier_Current:INA180A2",
        "Package_TO_SOT_SMD:SOT-23-5",
        "Texas Instruments",
        "INA180A2IDBVR",
    ),
    v.shunt(2): ("R", "Device:R_Shunt", "Resistor_SMD:R_Shunt_Isabellenhuette_BVR4026", "Bourns", "CSS4J-4026K-2L00F"),
    v.RESERVOIR: (
        "C",
        "Device:C_Polarized",
        "Capacitor_THT:CP_Radial_D35.0mm_P10.00mm_SnapIn",
        "Nichicon",
        "LLS1J103MELC",
    ),
    v.RESERVOIR_BLEED: (
        *("R", "Device:R", "Resistor_THT:R_Axial_DIN0617_L17.0mm_D6.0mm_P25.40mm_Horizontal"),
        *("Vishay", "PR03000202201JAC00"),
    ),
    v.PRECHARGE: ("R", "Device:R", "Resistor_THT:R_Axial_Power_L48.0mm_W12.5mm_P55.88mm", "Yageo", "SQP10AJB-4R7"),
    v.BYPASS_DELAY: ("C", "Device:C", "Capacitor_SMD:C_1206_3216Metric", "Samsung", "CL31A106KBHNNNE"),
}
_FUSES = {v.MAIN_FUSE: "0001.2512", v.BANK_FUSE: "0001.2510", v.LOGIC_FUSE: "0001.2507"}

PICO = Kind(
    "A",
    "Pico or Pico 2",
    "MCU_Module:RaspberryPi_Pico",
    "Module:RaspberryPi_Pico_Common_THT",
    "Raspberry Pi",
    "SC0917",
    _SOCKETS,
)
JUMPER = Kind(
    *("JP", "jumper", "Jumper:Jumper_3_Open", "Connector_PinHeader_2.54mm:PinHeader_1x03_P2.54mm_Vertical"),
    *("Würth", "61300311121", (Extra(1, "Würth", "60900213421", "jumper cap"),)),
)
TEST_POINT = Kind(
    "TP", "test point", "Connector:TestPoint", "TestPoint:TestPoint_Keystone_5000-5004_Miniature", "Keystone", "5002"
)
HOLE = Kind("H", "M3", "Mechanical:MountingHole", "MountingHole:MountingHole_3.2mm_M3", "", "")
LINK = Kind("R", "0 Ω", "Device:R", "Resistor_SMD:R_1206_3216Metric", "Yageo", "RC1206JR-070RL")


def kind_of(item: v.Device | v.Passive) -> Kind:
    if item in _DEVICES:
        prefix, *rest = _DEVICES[item]
        return Kind(prefix, str(item), *rest)  # type: ignore[arg-type]
    if isinstance(item, v.Passive):
        return _resistor(item) if item.unit == "Ω" else _capacitor(item)
    holder = "Fuse:Fuseholder_Cylinder-5x20mm_Schurter_0031_8201_Horizontal_Open"
    return Kind(
        "F",
        f"{item} holder",
        "Device:Fuse",
        holder,
        "Schurter",
        "0031.8201",
        (Extra(1, "Schurter", _FUSES[item], str(item)),),
    )


def array_of(item: v.Passive) -> v.Passive:
    return v.Passive(item.size, item.unit, v.ARRAY)


def _resistor(item: v.Passive) -> Kind:
    scale, letter = (1000, "K") if item.size >= 1000 else (1, "R")
    whole, _, fraction = f"{item.size / scale:g}".partition(".")
    code = f"07{whole}{letter}{fraction}L"
    if item.rating == v.ARRAY:
        return Kind(
            "RN", str(item), "Device:R_Pack04", "Resistor_SMD:R_Array_Convex_4x0603", "Yageo", f"YC164-JR-{code}"
        )
    size, metric = ("1206", 3216) if item.rating.endswith("W") else ("0805", 2012)
    return Kind("R", str(item), "Device:R", f"Resistor_SMD:R_{size}_{metric}Metric", "Yageo", f"RC{size}FR-{code}")


def _capacitor(item: v.Passive) -> Kind:
    picofarads = str(round(item.size * 1e12))
    number = f"CC0805KKX7R9BB{picofarads[:2]}{len(picofarads) - 2}"
    thin = number.replace("KKX", "KRX")  # on paper tape
    return Kind(
        "C", str(item), "Device:C", "Capacitor_SMD:C_0805_2012Metric", "Yageo", number if item.size > 1.5e-7 else thin
    )


def power_header(pins: int) -> Kind:
    """The one family that carries coil voltage. No other plug fits it."""
    plug = Extra(1, "JST", f"VHR-{pins}N", "plug"), Extra(pins, "JST", "SVH-21T-P1.1", "contact, for 18 AWG")
    number = f"B{pins}P-VH-FB-B"
    footprint = f"Connector_JST:JST_VH_{number}_1x{pins:02}_P3.96mm_Vertical"
    return Kind("J", f"VH {pins}", f"Connector_Generic:Conn_01x{pins:02}", footprint, "JST", number, plug)


def signal_header(pins: int) -> Kind:
    plug = Extra(1, "JST", f"XHP-{pins}", "plug"), Extra(pins, "JST", "SXH-001T-P0.6", "contact, for 22 to 28 AWG")
    number = f"B{pins}B-XH-A"
    footprint = f"Connector_JST:JST_XH_{number}_1x{pins:02}_P2.50mm_Vertical"
    return Kind("J", f"XH {pins}", f"Connector_Generic:Conn_01x{pins:02}", footprint, "JST", number, plug)


def ribbon_header(pins: int) -> Kind:
    plug = (Extra(1, "Würth", f"6120{pins:02}23021", "ribbon plug"),)
    symbol = f"Connector_Generic:Conn_02x{pins // 2:02}_Odd_Even"
    footprint = f"Connector_IDC:IDC-Header_2x{pins // 2:02}_P2.54mm_Vertical"
    return Kind("J", f"ribbon {pins}", symbol, footprint, "Würth", f"6120{pins:02}21621", plug)
