"""Troughs, plungers, saucers and locks. They share one count of the balls, so their code is in `balls/`."""

from backbox.balls.ball_device import BallDevice  # noqa: F401  # the host finds the kind's EVENTS here
from backbox.balls.balls import Balls
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.core.device import Device
    from backbox.parts import Parts
    from backbox.tables import BallDeviceRow


@boot_only
def build(parts: "Parts", _rows: "list[BallDeviceRow]") -> "list[Device]":
    parts.balls = balls = Balls(parts, parts.table, parts.table["balls"])  # type: ignore[arg-type]  # it comes with them
    return balls.devices + [balls]
