"""Resistors, capacitors, connectors and what else any board has."""

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb.catalogue.kinds import (
    Extra,
    Kind,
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


def array_of(item: v.Passive) -> v.Passive:
    return v.Passive(item.size, item.unit, v.ARRAY)


def resistor(item: v.Passive) -> Kind:
    scale, letter = (1000, "K") if item.size >= 1000 else (1, "R")
    whole, _, fraction = f"{item.size / scale:g}".partition(".")
    code = f"07{whole}{letter}{fraction}L"
    if item.rating == v.ARRAY:
        return Kind(
            "RN", str(item), "Device:R_Pack04", "Resistor_SMD:R_Array_Convex_4x0603", "Yageo", f"YC164-JR-{code}"
        )
    size, metric = ("1206", 3216) if item.rating.endswith("W") else ("0805", 2012)
    return Kind("R", str(item), "Device:R", f"Resistor_SMD:R_{size}_{metric}Metric", "Yageo", f"RC{size}FR-{code}")


def capacitor(item: v.Passive) -> Kind:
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
