"""Spinners."""

from backbox.loading import boot_only
from backbox.mechanisms.spinner import Spinner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.mechanisms.spinner import Row
    from backbox.parts import Parts


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Spinner]":
    spinners = []
    for row in rows:
        if row["second_switch"] is None:
            spinners.append(Spinner(parts, row))
        else:
            from backbox.mechanisms.two_sensor_spinner import TwoSensorSpinner

            spinners.append(TwoSensorSpinner(parts, row))
    return spinners
