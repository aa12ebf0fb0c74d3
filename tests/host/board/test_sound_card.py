import json
import math
import runpy
import wave
from array import array
from itertools import pairwise
from pathlib import Path

import pytest

from backbox_host import InputError
from backbox_host.board import sound_card
from backbox_host.cli import main
from backbox_host.machine.compiler import machine_json
from backbox_host.machine.reader import load_machine, machine_from_document
from support.hand_played import GAME

SOUNDS = """
[sounds]
tune = { file = "audio/tune.wav", music = true }
ding = { file = 'audio\\Ding é.WAV', track = 1 }
own = { track = 2 }
"""


@pytest.fixture
def machine(tmp_path):
    (tmp_path / "audio").mkdir()
    for name, hz in (("tune.wav", 200), ("Ding é.WAV", 500)):
        with wave.open(str(tmp_path / "audio" / name), "wb") as file:
            file.setparams((1, 2, 8000, 0, "NONE", ""))
            file.writeframes(array("h", (int(9000 * math.sin(math.tau * hz * at / 8000)) for at in range(4000))))
    (tmp_path / "m.toml").write_text(GAME + SOUNDS, "utf-8")
    return tmp_path / "m.toml"


def card(machine, *flags):
    return main(["sound-card", str(machine), "--out", str(machine.parent / "card"), *flags])


def test_each_file_becomes_a_plain_cd_quality_wav_of_the_same_pitch(machine, capsys):
    assert card(machine, "--json") == 0
    said = json.loads(capsys.readouterr().out)
    assert (said["files"], said["tracks"]) == (["003.wav", "001.wav"], {"tune": 3, "ding": 1, "own": 2})
    assert said["warnings"] == ["'own' has no file. Put track 2 on the card yourself."]
    for name, hz in (("003.wav", 200), ("001.wav", 500)):
        with wave.open(str(machine.parent / "card" / name)) as file:
            assert file.getparams()[:3] == (2, 2, 44_100)
            left = array("h", file.readframes(10**6))[::2]
        assert (machine.parent / "card" / name).stat().st_size == 44 + 4 * len(left), "a WAV Trigger takes no metadata"
        assert (len(left), sum(a < 0 <= b for a, b in pairwise(left))) == pytest.approx((22_050, hz / 2), rel=0.02)


def test_a_dfplayer_has_its_effects_as_adverts_too(machine):
    machine.write_text(machine.read_text("utf-8") + '[sound_board]\nkind = "dfplayer"', "utf-8")
    assert card(machine) == 0
    found = sorted(path.relative_to(machine.parent / "card").as_posix() for path in machine.parent.glob("card/*/*"))
    assert found == ["ADVERT/0001.wav", "MP3/0001.wav", "MP3/0003.wav"]


def test_nothing_on_a_card_is_lost_or_left_to_play_in_place_of_a_sound(machine, capsys):
    (folder := machine.parent / "card").mkdir()
    (folder / "001.wav").write_text("mine")
    assert (card(machine), [path.name for path in folder.iterdir()]) == (2, ["001.wav"])
    assert "Add --force" in capsys.readouterr().err
    assert (card(machine, "--force"), card(machine)) == (0, 0)
    (folder / "3_old tune.WAV").write_text("mine")
    assert card(machine, "--force") == 2
    assert "might play this in place of 'tune'" in capsys.readouterr().err


def test_a_source_is_never_overwritten(machine, capsys):
    (machine.parent / "audio/tune.wav").rename(machine.parent / "audio/003.wav")
    machine.write_text(machine.read_text("utf-8").replace("tune.wav", "003.wav"), "utf-8")
    assert main(["sound-card", str(machine), "--out", str(machine.parent / "audio"), "--force"]) == 2
    assert "names this as a source" in capsys.readouterr().err


@pytest.mark.parametrize(("content", "remedy"), [(None, "there is no file"), (b"RIFF?", "cannot be read as sound")])
def test_a_bad_file_is_named_with_its_line(machine, content, remedy):
    (path := machine.parent / "audio/tune.wav").unlink()
    if content:
        path.write_bytes(content)
    with pytest.raises(InputError, match=rf"m\.toml:{GAME.count(chr(10)) + 3}: sounds\.tune\.file: .*{remedy}"):
        load_machine(machine)


def test_a_boards_copy_has_each_track_and_length_but_no_path(machine):
    text = machine_json(load_machine(machine))
    ding = machine_from_document(json.loads(text), "machine.json").sounds["ding"]
    assert ("audio" in text, ding.track, ding.ms) == (False, 1, 500)


def test_moderns_sounds_are_what_its_synthesiser_makes(tmp_path):
    files = {Path(sound.file) for sound in load_machine("modern").sounds.values()}
    runpy.run_path(str(min(files).with_name("synthesise.py")))["write"](tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {path.name for path in files}
    for path in files:
        pairs = zip(path.read_bytes(), (tmp_path / path.name).read_bytes(), strict=True)
        assert max(abs(old - new) for old, new in pairs) <= 1  # computers round differently


@pytest.mark.parametrize(("room_bytes", "decodings"), [(10**6, 2), (10**5, 3), (0, 4)])
def test_a_sound_is_decoded_once_while_there_is_room_to_keep_it(machine, monkeypatch, room_bytes, decodings):
    as_wav, decoded = sound_card.as_wav, []
    monkeypatch.setattr(sound_card, "as_wav", lambda file: decoded.append(file) or as_wav(file))
    monkeypatch.setattr(sound_card, "_KEPT_BYTES", room_bytes)
    assert (card(machine), len(decoded)) == (0, decodings)
    assert (machine.parent / "card/003.wav").read_bytes() == as_wav(str(machine.parent / "audio/tune.wav"))
