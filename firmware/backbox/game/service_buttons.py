"""The four buttons inside a coin door. Outside the menu, escape gives a credit, and down and up set the volume."""

from backbox.loading import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.parts import Parts
    from backbox.tables import GameRow


def build(parts: "Parts", row: "GameRow") -> None:
    four = escape, down, up, enter = row["escape_button"], row["down_button"], row["up_button"], row["enter_button"]
    gives_credits = escape != row["service_credit_switch"]  # or else the till does

    def pressed(switch: int) -> None:
        game: Any = parts.game
        menu, step = game.menu, (switch == up) - (switch == down)
        if menu and menu.IS_PLAY:
            return
        if menu and step:
            menu.move(step)
        elif menu and switch == escape:
            menu.back()
        elif menu:
            menu.four = four
            menu.select()
            menu.four = ()
        elif switch == enter:
            parts.bus.later(game.open_menu)
        elif step and parts.sounds:
            load("backbox.game.setting_list").change(game, "volume", game.settings["volume"] + step)
            parts.screen.message("VOLUME %d" % game.settings["volume"])
        elif gives_credits and not step:
            game.till.add_service_credit()

    for switch in four:
        parts.switches.on(switch, True, pressed)
