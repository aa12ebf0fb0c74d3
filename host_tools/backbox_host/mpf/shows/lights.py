"""What MPF's players and shows say about lights: names, tags, colours and fades."""

import re
from typing import Any

from backbox.game.show_steps import LONGEST_FADE_MS
from backbox_host.machine.keys.values import shown
from backbox_host.machine.model import LIMITS
from backbox_host.machine.mpf_import.config import words
from backbox_host.machine.mpf_import.entries import UnfitError
from backbox_host.machine.mpf_import.job import Job
from backbox_host.mpf.lights import SECTIONS

_TIME = re.compile(r"\+?(-?(?:[0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+)) *(ms|msec|s|sec|m|h|)")
_UNITS_MS = {"ms": 1, "msec": 1, "s": 1000, "sec": 1000, "m": 60_000, "h": 3_600_000}


def time_ms(text: Any, unit: str = "ms") -> float:
    """A bare number is in `unit`."""
    if not (found := _TIME.fullmatch(str(text).strip().lower())):
        raise UnfitError(f"{shown(text)} is no time.")
    return float(found[1]) * _UNITS_MS[found[2] or unit]


def fade_ms(text: Any) -> int:
    return min(max(round(time_ms(text)), 0), LONGEST_FADE_MS)


def settings_of(value: Any) -> dict[str, Any]:
    """The settings of each device that a player's entry names. A bare name has none."""
    if isinstance(value, dict):
        return {name: given for name, given in value.items() if name != "_overwrite"}
    return {name: {} for name in (value if isinstance(value, list) else [value]) if isinstance(name, str)}


def light_setting(value: Any) -> tuple[str, str, str]:
    """The colour, the fade and the priority, as MPF's text. `red-f200ms` is the short form."""
    if isinstance(value, dict):
        fade = value.get("fade") or value.get("fade_ms") or "0"
        return (
            str(value.get("color") or value.get("brightness") or "white"),
            str(fade),
            str(value.get("priority") or "0"),
        )
    colour, _, fade = str(value).replace(" ", "").partition("-f")
    return colour, fade or "0", "0"


class LightNames:
    """Makes a group of each tag."""

    def __init__(self, job: Job) -> None:
        self._draft = draft = job.draft
        self._entries = [entry for section in SECTIONS for entry in job.source.devices(section)]
        self._known = {name.lower() for entry in self._entries for name in (entry.name, *entry.tags)}
        self._groups: dict[str, list[str]] = {}
        self.named: set[str] = set()  # the lights and groups that a player or a show sets
        tagged: dict[str, list[str]] = {}
        for light in draft.sections["lights"]:
            for tag in dict.fromkeys(draft.origins[light].tags):
                tagged.setdefault(tag, []).append(light)
        for tag, lights in tagged.items():
            self._add_group(tag, tag, lights)

    def _add_group(self, tag: str, wanted: str, lights: list[str]) -> None:
        draft = self._draft
        self._groups[tag] = lights
        if lights and len(draft.sections["light_groups"]) < LIMITS["light_groups"]:
            self._groups[tag] = [name := draft.free_name(wanted)]
            draft.sections["light_groups"][name] = {"lights": lights}
            draft.origins[name] = draft.origins[lights[0]]

    def of(self, text: Any) -> list[str]:
        """A tag wins over a light of the same name, as in MPF. A light that the import left out is passed over."""
        found: list[str] = []
        for name in words(text):
            if name == "*" and name not in self._groups:
                self._add_group(name, "all_lights", list(self._draft.sections["lights"]))
            if name.lower() in self._groups:
                found += self._groups[name.lower()]
            elif light := self._draft.find("lights", name):
                found.append(light)
            elif name.lower() not in self._known:
                raise UnfitError(f"{shown(name)} is no light and no tag.")
        self.named.update(found)
        return found
