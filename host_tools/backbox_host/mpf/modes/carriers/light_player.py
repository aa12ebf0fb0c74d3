"""Events that set lights."""

from typing import Any

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.writer import Writer, indented, keywords, literal
from backbox_host.mpf.shows.calls import one_or_list
from backbox_host.mpf.shows.library import library_of
from backbox_host.mpf.shows.lights import fade_ms, light_setting, settings_of
from backbox_host.mpf.shows.steps import whole_number

ORDER = 56


def prepare(_: Entry, out: Writer) -> None:
    out.shared.setdefault("light_players", {})[out.mode or "_global"] = out.priority


def _settle_ties(out: Writer) -> None:
    """Among equal priorities MPF shows the light of the mode whose name sorts last, and every show's name is show_N."""
    priorities, name = out.shared["light_players"], out.mode or "_global"
    peers = sorted(["show_0", *(f"{each}." for each in priorities if priorities[each] == out.priority)])
    order = min(max(peers.index(f"{name}.") - peers.index("show_0"), -127), 127)
    line = f"mode.shows.light_order = {order}  # among lights of the same priority, as in MPF"
    if order != -1 and line not in out.lines:
        out.line(line)


def carry(entry: Entry, out: Writer) -> None:
    library = library_of(out.job)
    _settle_ties(out)
    runs: list[tuple[list[str], tuple[str, int, int]]] = []  # lights in a row that are set alike share a call
    for text, given in settings_of(entry.value).items():
        entry.get(text.lower())
        try:
            colour, fade, priority = light_setting(given)
            setting = library.colours.spelled(colour), fade_ms(fade), whole_number("priority", priority)
            lights = library.lights.of(text)
        except UnfitError as error:
            out.skip(text, str(error))
            continue
        if runs and runs[-1][1] == setting:
            runs[-1][0].extend(lights)
        elif lights:
            runs.append((lights, setting))
    library.is_used = True
    if not (runs and entry.name.startswith("{")):
        out.on(entry.name, [_call(lights, *setting) for lights, setting in runs])
        return
    # For a watched condition MPF counts the mode's priority twice.
    setting_them = [_call(lights, colour, ms, more + out.priority, entry.name) for lights, (colour, ms, more) in runs]
    clearing = _call([light for lights, _ in runs for light in lights], "clear", 0, 0, entry.name)
    out.watch(entry.name, ['if game.event["value"]:', *indented(setting_them), "else:", *indented(clearing)])


def _call(lights: list[str], colour: str, fade: int, priority: int, key: str = "") -> str:
    given: dict[str, Any] = {"fade_ms": fade, "priority": priority, "key": key}
    more = keywords({name: literal(value) for name, value in given.items() if value})
    return f"mode.shows.light({literal(one_or_list(lights))}, {literal(colour)}{more})"
