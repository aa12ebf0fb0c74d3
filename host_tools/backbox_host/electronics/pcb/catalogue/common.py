"""Resistors, capacitors, connectors and what else any board has."""

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb.catalogue.kinds import (
    Extra,
    Kind,
)

TEST_POINT = Kind("TP", "test point", "Connector:TestPoint", "TestPoint:TestPoint_Pad_D2.0mm", "", "")
HOLE = Kind("H", "M3", "Mechanical:MountingHole", "MountingHole:MountingHole_3.2mm_M3", "", "")


def array_of(item: v.Passive) -> v.Passive:
    return v.Passive(item.size, item.unit, v.ARRAY)


_METRIC = {"0603": 1608, "0805": 2012, "1206": 3216, "1210": 3225, "2512": 6332}
_RESISTOR_SIZES = {"0.125 W": "0805", "0.25 W": "1206", "0.5 W": "1210", "1 W": "2512"}


def resistor(item: v.Passive) -> Kind:
    scale, letter = next(step for step in ((1e6, "M"), (1e3, "K"), (1, "R"), (0, "R")) if item.size >= step[0])
    whole, _, fraction = f"{item.size / (scale or 1):g}".partition(".")
    code = f"07{whole}{letter}{fraction}L"
    if item.rating == v.ARRAY:
        footprint = "Resistor_SMD:R_Array_Convex_4x0603"
        return Kind("RN", str(item), "Device:R_Pack04", footprint, "Yageo", f"YC164-JR-{code}")
    watts = item.rating.removeprefix("1%").strip()
    size = _RESISTOR_SIZES[watts] if watts.endswith("W") else "0603"
    return Kind(
        "R", str(item), "Device:R", f"Resistor_SMD:R_{size}_{_METRIC[size]}Metric", "Yageo", f"RC{size}FR-{code}"
    )


def capacitor(item: v.Passive) -> Kind:
    """A ceramic one, for 50 V unless it is rated for 100 V."""
    picofarads, is_high = str(round(item.size * 1e12)), item.rating == "100 V"
    size = "0603" if item.size < 1.5e-7 and not is_high else "0805" if item.size < 1.5e-6 else "1206"
    tape = "K" if item.size > 1.5e-7 or (is_high and item.size > 5e-8) else "R"  # the thin ones come on paper
    dielectric = "X5R" if item.size > 5e-6 else "X7R"
    number = f"CC{size}K{tape}{dielectric}{0 if is_high else 9}BB{picofarads[:2]}{len(picofarads) - 2}"
    return Kind("C", str(item), "Device:C", f"Capacitor_SMD:C_{size}_{_METRIC[size]}Metric", "Yageo", number)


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
