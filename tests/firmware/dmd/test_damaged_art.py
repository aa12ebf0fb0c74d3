"""An art file whose header is sound, and whose body is not."""

import io

import pytest

from backbox.dmd import slots
from backbox.dmd.scene import DAMAGED
from support.dmd_pages import EVERYDAY, drawn
from support.dmd_slides import slide


class Unreadable(io.BytesIO):
    def readinto(self, buffer):
        raise OSError(5)


DAMAGE = {
    "header alone": lambda whole: io.BytesIO(whole[:12]),
    "cut short": lambda whole: io.BytesIO(whole[:-1]),
    "erased": lambda whole: io.BytesIO(whole[:12] + b"\xff" * (len(whole) - 12)),
    "first bit": lambda whole: io.BytesIO(whole[:12] + bytes([whole[12] ^ 1]) + whole[13:]),
    "last bit": lambda whole: io.BytesIO(whole[:-1] + bytes([whole[-1] ^ 1])),
    "unreadable": Unreadable,
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_it_is_named_in_place_of_the_title_and_games_still_show(art_bytes, damage):
    for page in ({}, EVERYDAY["title"]):
        scene = drawn(page, art=damage(art_bytes))
        assert (scene.dots, scene.art.checksum) == (drawn(DAMAGED).dots, 0)
    playing = EVERYDAY["four players"] | {slots.SLIDES: slide("film")}
    assert drawn(playing, art=damage(art_bytes)).dots == drawn(playing).dots


def test_a_whole_file_is_not_called_damaged(art_bytes):
    scene = drawn(EVERYDAY["title"], art=io.BytesIO(art_bytes))
    assert (scene.art.is_damaged, scene.art.checksum) == (False, int.from_bytes(art_bytes[8:12], "little"))
