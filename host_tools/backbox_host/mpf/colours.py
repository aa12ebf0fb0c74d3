"""MPF's colours: those of CSS, a config's own `named_colors`, and hex."""

import re
from functools import cache

from backbox.core.colours import COLOURS
from backbox.logic.web_colours import NAMES
from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.entries import Source, UnfitError

_CSS = dict(pair.split("=") for pair in NAMES.split())
_OUR_NAMES = {value: name for name, value in COLOURS.items()} | {0: "off"}
_WORDS = {"on": "on", "true": "on", "false": "off", "stop": "clear"}


class Colours:
    def __init__(self, source: Source) -> None:
        self._named = dict(_CSS)
        self.spelled = cache(self._spelled)
        for entry in source.devices("named_colors"):
            parts = entry.value if isinstance(entry.value, list) else str(entry.value).split(",")
            try:
                if len(parts) == 3 and all(re.fullmatch(r" *[0-9]{1,3} *", str(part)) for part in parts):
                    self._named[entry.name.lower()] = "".join(f"{min(int(part), 255):02x}" for part in parts)
                else:
                    self._named[entry.name.lower()] = f"{self.rgb(str(entry.value)):06x}"
            except UnfitError as error:
                entry.drop(str(error))

    @property
    def own(self) -> dict[str, str]:
        """The hex digits of each colour that the config names itself."""
        return {name: digits for name, digits in self._named.items() if _CSS.get(name) != digits}

    def rgb(self, text: str) -> int:
        """One or two hex digits are a grey, and `%50` after a colour dims it."""
        name, _, percent = text.strip().lower().partition("%")
        digits = self._named.get(name) or (name.zfill(2) * 3 if 0 < len(name) < 3 else name.lstrip("#"))
        if not (re.fullmatch("[0-9a-f]{6,8}", digits) and re.fullmatch("[0-9]{0,4}", percent)):
            raise UnfitError(f"{shown(text)} is no colour.")
        share = int(percent or 100) / 100
        return int.from_bytes(bytes(min(int(level * share), 255) for level in bytes.fromhex(digits[:6])))

    def _spelled(self, text: str) -> str:
        """As a show or the rules give it. A name is kept only where Backbox means the same colour by it."""
        if text.lower() in _WORDS:
            return _WORDS[text.lower()]
        rgb = self.rgb(text)
        return _OUR_NAMES[rgb] if _OUR_NAMES.get(rgb) in (text.lower(), "off") else f"#{rgb:06x}"
