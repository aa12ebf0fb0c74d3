"""Achievements of which the player selects one, and starts it."""

from backbox.logic.achievement import Achievement
from backbox.logic.block import Block

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from backbox.game.api import Rules
    from backbox.game.modes import Mode
    from backbox.logic.block import ShowChoice


class AchievementGroup(Block):
    KIND = "achievement group"
    enabled = _is_loaded = _is_rotating = False
    selected_member: "Achievement | None" = None

    def __init__(
        self,
        game: "Rules",
        mode: "Mode",
        name: str,
        achievements: "Sequence[str]",
        auto_select: bool = False,
        random: bool = True,
        selects_while_disabled: bool = False,
        disable_while_started: bool = True,
        enable_while_none_started: bool = True,
        enabled_events: "Sequence[str]" = (),
        all_completed_events: "Sequence[str]" = (),
        none_left_events: "Sequence[str]" = (),
        show: "ShowChoice | None" = None,
    ) -> None:
        self._names, self._auto_select, self._random = achievements, auto_select, random
        self._selects_while_disabled, self._disable_while_started = selects_while_disabled, disable_while_started
        self._enable_while_none_started, self._enabled_show = enable_while_none_started, show
        self._enabled_events, self._all_completed_events = enabled_events, all_completed_events
        self._none_left_events = none_left_events
        Block.__init__(self, game, mode, name)
        changed = self._member_changed
        for member in achievements:
            self._hear("rules.achievement_%s_changed_state" % member, changed)

    @property
    def members(self) -> "list[Achievement]":
        return [Achievement.named(self._game, name) for name in self._names]

    def _startable(self) -> "list[Achievement]":
        return [member for member in self.members if member.can_start]

    def _is_one_started(self) -> bool:
        return "started" in [member.state for member in self.members]

    def _load(self) -> None:
        self._is_loaded = True
        if self._enable_while_none_started and self._is_one_started():  # as MPF has it
            self.enable()

    def _unload(self) -> None:
        self.disable()
        self._is_loaded, self.selected_member = False, None

    def enable(self) -> None:
        if self.enabled or not self._is_loaded or (self._disable_while_started and self._is_one_started()):
            return
        self.enabled = True
        if self.selected_member and self.selected_member.selected:
            self.selected_member = None
        self._play(self._enabled_show)
        self._post_all(self._enabled_events)
        self._review()

    def disable(self) -> None:
        self.enabled = False
        self._play(None)

    def _current(self) -> "Achievement | None":
        if not self.selected_member:
            self._select_any()
        return self.selected_member

    def start_selected(self) -> None:
        member = self._current() if self.enabled else None
        if member:
            member.start()

    def rotate_left(self) -> None:
        self._rotate(-1)

    def rotate_right(self) -> None:
        self._rotate(1)

    def _rotate(self, step: int) -> None:
        if not (self.enabled or self._selects_while_disabled) or not (self.selected_member or self._auto_select):
            return
        self._is_rotating = True
        if self.selected_member:
            self.selected_member.unselect()
        members = self._startable()
        member = self._current() if members else None
        if member:  # or else it reviews nothing until it next rotates, as in MPF
            if member in members:
                self.selected_member = member = members[(members.index(member) + step) % len(members)]
            member.select()
            self._is_rotating = False

    def select_random(self) -> None:
        """With `random=False`, it selects the next."""
        if self._random:
            self._select_any()
        else:
            self._rotate(1)

    def _select_any(self) -> None:
        if not (self.enabled or self._selects_while_disabled):
            return
        if self.selected_member:
            self.selected_member.unselect()
        members = self._startable()
        if members:
            self.selected_member = members[self._game.random(len(members)) if self._random else 0]
            self.selected_member.select()
        else:
            self._post_all(self._none_left_events)

    def _member_changed(self) -> None:
        is_one_started = self._is_one_started()
        if is_one_started and self._disable_while_started and self.enabled:
            self.disable()
        elif not is_one_started and self._enable_while_none_started and not self.enabled:
            self.enable()
        else:
            self._review()

    def _review(self) -> None:
        if self._is_rotating or not self.enabled:
            return
        if all(member.state == "completed" for member in self.members):
            self.disable()
            self._post_all(self._all_completed_events)
        if not self._startable():
            self._post_all(self._none_left_events)
            return
        selected = [member for member in self.members if member.selected]
        if selected:
            self.selected_member = selected[0]
        elif self._auto_select:
            self._select_any()
