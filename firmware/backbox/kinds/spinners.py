"""Spinners."""

from backbox.devices.spinner import Spinner
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.devices.parts import Parts
    from backbox.devices.spinner import Row


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Spinner]":
    spinners = []
    for row in rows:
        if row["second_switch"] is None:
            spinners.append(Spinner(parts, row))
        else:
            from backbox.devices.two_sensor_spinner import TwoSensorSpinner

            spinners.append(TwoSensorSpinner(parts, row))
    return spinners
