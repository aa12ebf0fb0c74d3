"""What an operator can clear or give, in the service menu or over the link. Whoever calls it has asked first."""

from backbox.loading import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

RESETS = ("credits", "audits", "high_scores", "settings")


def clear(game: "Any", what: str) -> str:
    """Returns why it was not cleared, or nothing."""
    if what not in RESETS:
        return "only these can be cleared: " + ", ".join(RESETS)
    if game.menu and game.menu.IS_PLAY:
        return "a player is entering initials"
    game.saver.soon()
    if what == "credits":
        game.till.clear()
    elif what == "audits":
        load("backbox.game.audit_list").clear(game)
    else:
        game.saved.data[what].clear()
    game.settings_changed()
    return ""
