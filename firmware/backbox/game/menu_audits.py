"""The service menu's audits, and after them each switch's hits over its life. It holds one row at a time."""

from backbox.core.screen import grouped
from backbox.loading import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.game.service_menu import ServiceMenu


def build(menu: "ServiceMenu", title: str) -> None:
    game: Any = menu.parts.game
    source, names = load("backbox.game.audit_list"), menu.parts.switches.names
    count = source.count(game)
    found: dict[int, tuple[str, str, str]] = {}  # until a switch changes, since a display that scrolls keeps asking

    def find(at: int) -> "tuple[str, str, str]":
        if at >= count:
            return "Hits for life", names[at - count], grouped(game.records.lifetime_hits()[at - count])
        for _, words, shown, since, life in source.rows(game, at):
            above = "" if life is None else "For life " + source.text(game, shown, life)
            return above, words, source.text(game, shown, since)
        return "", "", ""  # the console has cleared the rules' own

    def item(at: int) -> "tuple[str, str, str]":
        if at not in found:
            found[at] = find(at)
        return found[at]

    menu.open(title, count + len(names), item)
    menu.follow = menu.listener = lambda _: found.clear()
