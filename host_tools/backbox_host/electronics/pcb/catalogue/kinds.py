"""What is known of a part that can be ordered."""

from typing import NamedTuple


class Extra(NamedTuple):
    """Something that is plugged on, or in."""

    quantity: int
    maker: str
    number: str
    what: str
    found_in: str = ""  # where its number was read. Without that, it is unconfirmed.


class Kind(NamedTuple):
    prefix: str
    value: str
    symbol: str
    footprint: str
    maker: str
    number: str
    extras: tuple[Extra, ...] = ()
    stock: str = ""  # LCSC's number, which JLCPCB orders by
    found_in: str = ""  # where its numbers were read. Without that, they are unconfirmed.


TO_220 = "Package_TO_SOT_THT:TO-220-3_Vertical"
SOT_23 = "Package_TO_SOT_SMD:SOT-23"
SOIC_16 = "Package_SO:SOIC-16_3.9x9.9mm_P1.27mm"
DO_41 = "Diode_THT:D_DO-41_SOD81_P10.16mm_Horizontal"
NMOS, PMOS = "Transistor_FET:IRF540N", "Transistor_FET:IRF9540N"  # any part with G, D and S in that order


def device(
    prefix: str, symbol: str, footprint: str, maker: str, number: str, stock: str = "", found_in: str = ""
) -> Kind:
    """For a table of values. `kind_of` fills in the value."""
    return Kind(prefix, "", symbol, footprint, maker, number, (), stock, found_in)


def fuse_holder(fuse: object, number: str) -> Kind:
    """For a fuse of 5 by 20 mm with that number of Schurter's."""
    holder = "Fuse:Fuseholder_Cylinder-5x20mm_Schurter_0031_8201_Horizontal_Open"
    return Kind(
        "F",
        f"{fuse} holder",
        "Device:Fuse",
        holder,
        "Schurter",
        "0031.8201",
        (Extra(1, "Schurter", number, str(fuse)),),
    )
