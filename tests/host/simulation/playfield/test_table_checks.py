import re

import pytest

from backbox_host import InputError
from backbox_host.machine.reader import file_warnings, machine_path, parse_machine

PATH = machine_path("modern")
TROUGH = 'trough = { entrance_switch = "trough_entry", capacity = 5,'
OUTHOLE = 'outhole = { switch = "outhole_switch", coil = "outhole_kick" }'
WINCH = '{ motor = "winch", points = [[378, 258], [378, 178]] },'


def test_modern_has_no_warnings():
    assert file_warnings("modern") == []


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('to = "drift"', 'to = "drif"', "saucers.1.to: no path or lock is named 'drif'. Did you mean 'drift'?"),
        ('path = "conveyor"', 'path = "vault"', "optos.2.path: no ramp, wireform or subway is named 'vault'"),
        ('name = "tip"', 'name = "vault"', "locks.3.device: another part is 'vault' too"),
        (WINCH, WINCH * 2, "motors.3.motor: another part is 'winch' too"),
        ('to = "winze"', 'to = "drift"', "subways.2: it leads back into itself"),
        ("[[445, 32], [390, 32]", "[[545, 32], [390, 32]", "wireforms.6: [545, 32] is off the table"),
        (WINCH, "", "locks.2.device: 'winch' lets its balls out, but is not on the table"),
        ('device = "wagons"', 'device = "shooter"', "locks.1.device: 'shooter' is the plunger"),
        (TROUGH, 'trough = { entrance_switch = "trough_entry",', "trough: give it either switches, or an entrance"),
        (TROUGH, TROUGH.replace("5", "4"), "trough: it differs from the ball device"),
        (OUTHOLE, OUTHOLE.replace("outhole_kick", "knocker"), "outhole: it differs from the ball device"),
        (OUTHOLE, "", "table: the machine has a trough and an outhole. Give the table both."),
    ],
)
def test_a_mistake_in_the_table_is_named(old, new, said):
    assert PATH.read_text().count(old) == 1
    with pytest.raises(InputError, match=re.escape(said)):
        parse_machine(PATH.read_text().replace(old, new), PATH)
