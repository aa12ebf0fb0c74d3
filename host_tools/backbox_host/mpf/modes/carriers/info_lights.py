"""The backbox's lights for the ball, the players, the match, a tilt and game over."""

import re

from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.mpf.modes.writer import Writer, literal, only_if
from backbox_host.mpf.shows.calls import one_or_list, show_arguments
from backbox_host.mpf.shows.library import library_of
from backbox_host.mpf.shows.lights import settings_of

SETTINGS = True
ORDER = 60

# Each sort of numbered light: the event that lights one, and the Python for its number.
_NUMBERED = {
    "ball": ("ball_started", "game.ball"),
    "player": ("player_added", 'game.event["num"]'),
    "match": ("match", 'game.event["match"]'),
}


def carry(entry: Entry, out: Writer) -> None:
    library = library_of(out.job)
    given = {key.lower(): entry.part(key.lower()).text("light") for key in settings_of(entry.value)}
    lights = {key: library.lights.of(text) for key, text in given.items()}
    numbered = {key: found for key in lights if (found := re.fullmatch("(ball|player|match)_([0-9]{1,3})", key))}

    def setting(keys: list[str], colour: str) -> list[str]:
        names = [name for key in keys for name in lights.get(key, ())]
        return [f'mode.shows.light({literal(one_or_list(names))}, "{colour}", key="info")'] * bool(names)

    def lit(sort: str) -> list[str]:
        mine = {key: int(found[2]) for key, found in numbered.items() if found[1] == sort}
        return [line for key in mine for line in only_if(f"{_NUMBERED[sort][1]} == {mine[key]}", setting([key], "on"))]

    library.is_used = True
    out.on("ball_started", setting([*(key for key in numbered if key.startswith("ball")), "tilt"], "off") + lit("ball"))
    for sort in ("player", "match"):
        if statements := lit(sort):
            out.on(_NUMBERED[sort][0], statements)
    out.on("tilt", setting(["tilt"], "on"))
    over, starting = [], []
    if "game_over" in lights:
        show, values = show_arguments(out.job, "flash", {"lights": given["game_over"]}, {})
        over = [f'mode.shows.play({literal(show)}, 0, key="game_over", lights={literal(values["lights"])})']
        starting = ['mode.shows.stop("game_over")']
        out.on_start(over)
    out.on("game_ended", setting(list(numbered), "off") + over)
    out.on("game_starting", setting(list(numbered), "off") + starting)
