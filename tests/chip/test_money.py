"""A machine with prices takes money on the chip."""

import pytest

from backbox.game.saved import Saved
from backbox_host.emulator import image
from support.hand_played import game_file
from support.on_chip import powered_on

pytestmark = pytest.mark.chip

PRICING = """service_credit_switch = "gift"
[game.pricing]
slots = [{ switch = "coin", value = 0.75 }]
prices = [{ price = 0.50 }, { price = 2, credits = 5 }]
"""


def test_a_tier_a_part_credit_and_a_service_credit_reach_the_flash(chip_name, tmp_path):
    gift = ("[coils]", 'gift = { input = "chain:20", kind = "button" }\n[coils]')
    wired = powered_on(game_file(gift, extra=PRICING), chip=chip_name)
    wired.boot()
    for switch in ("coin", "coin", "coin", "gift"):
        for closed in (True, False):
            wired.set_contact(switch, closed)
            wired.chip.run_for(60_000)
    for name, content in image.unpack(wired.chip.filesystem()).items():
        if name.startswith("saved/"):
            (tmp_path / name.removeprefix("saved/")).write_bytes(content)
    data = Saved(str(tmp_path)).data
    assert (data["credits"], data["money"], data["audits"]["earnings_1"]) == (6, 25, 225)
