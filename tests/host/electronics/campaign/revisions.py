"""How each revision of the boards is joined up."""

from host.electronics.campaign import netlists
from host.electronics.campaign.cabinet import Cabinet, Supply

_COIL_SUPPLY, _LOGIC_SUPPLY = Supply(53, 12.5), Supply(5, 5)

REVISION_1 = Cabinet(
    netlists.revision_1(),
    cables={
        ("main", "FROM SUPPLY BOARD"): ("supply", "TO MAIN BOARD"),
        ("driver", "POWER IN"): ("main", "TO DRIVER BOARDS"),
        ("driver", "FROM MAIN SIDE"): ("main", "DRIVER BOARDS"),
        ("input", "FROM MAIN SIDE"): ("main", "INPUT BOARDS"),
    },
    supplies={("supply", "48 V SUPPLY"): _COIL_SUPPLY, ("main", "5 V IN"): _LOGIC_SUPPLY},
    door=("supply", "DOOR SWITCH"),
)
