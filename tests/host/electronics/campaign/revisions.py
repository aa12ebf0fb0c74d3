"""How each revision of the boards is joined up. Coil supplies are at the most that the boards accept."""

from dataclasses import replace

from backbox_host.electronics.circuit import values as v
from backbox_host.machine.main_board import SUPPLY_VOLTS
from host.electronics.campaign import netlists
from host.electronics.campaign.cabinet import Cabinet, Supply

_FIVE_VOLTS = {("main", "5 V IN"): Supply(5, 8)}
_DOOR = "supply", "DOOR SWITCH"
_CABLES = {
    ("main", "FROM SUPPLY BOARD"): ("supply", "TO MAIN BOARD"),
    ("driver", "POWER IN"): ("main", "TO DRIVER BOARDS"),
    ("driver", "FROM MAIN SIDE"): ("main", "DRIVER BOARDS"),
    ("input", "FROM MAIN SIDE"): ("main", "INPUT BOARDS"),
}


def _twin(netlist, name):
    return replace(netlist, parts=[replace(part, board=name) for part in netlist.parts])


REVISION_1 = Cabinet(netlists.revision_1(), _CABLES, _FIVE_VOLTS | {("supply", "48 V SUPPLY"): Supply(53, 12.5)}, _DOOR)

PRESENT = Cabinet(
    netlists.present() | {"flashers": _twin(netlists.present()["driver"], "flashers")},
    _CABLES
    | {
        ("supply", "RAIL IN"): ("driver", "POWER OUT"),
        ("flashers", "POWER IN"): ("supply", "SECOND OUT"),
        ("flashers", "FROM MAIN SIDE"): ("driver", "TO NEXT BOARD"),
        ("matrix", "FROM MAIN BOARD"): ("main", "MATRIX"),
        ("matrix", "FROM MAIN SIDE"): ("main", "LAMP BOARDS"),
        ("lamp", "FROM MAIN SIDE"): ("main", "LAMP BOARDS"),
    },
    _FIVE_VOLTS
    | {
        ("supply", "COIL SUPPLY"): Supply(SUPPLY_VOLTS[1], v.SUPPLY_LIMIT_AMPS[0]),  # the slowest to open a fuse
        ("supply", "SECOND SUPPLY"): Supply(24, 22),
        ("matrix", "LAMP SUPPLY"): Supply(v.MATRIX_VOLTS, 10),
        ("lamp", "LAMP SUPPLY"): Supply(v.LAMP_VOLTS, 10),
    },
    _DOOR,
    copies=("flashers",),
)
