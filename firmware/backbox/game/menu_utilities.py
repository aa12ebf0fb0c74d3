"""The service menu's service credit, and its resets, each of which asks first."""

from backbox.loading import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.game.service_menu import ServiceMenu

# After the first, in the order of `resets.RESETS`.
_ITEMS = ("ADD SERVICE CREDIT", "CLEAR CREDITS", "CLEAR AUDITS", "CLEAR HIGH SCORES", "FACTORY SETTINGS")


def build(menu: "ServiceMenu", title: str, at: int = 0) -> None:
    game: Any = menu.parts.game

    def choose(item: int) -> None:
        def answer(yes: int = 0) -> None:
            build(menu, title, item)
            if yes:
                resets = load("backbox.game.resets")
                resets.clear(game, resets.RESETS[item - 1])
                menu.parts.screen.message("DONE", 1000)

        if item:
            menu.open("ARE YOU SURE?", 2, lambda at: (_ITEMS[item], ("NO", "YES")[at], ""), answer, answer)
        else:
            game.till.add_service_credit()
            menu.parts.screen.clear_message()

    menu.open(title, len(_ITEMS), lambda at: ("", _ITEMS[at], game.till.text() if at < 2 else ""), choose)
    menu.at = at
