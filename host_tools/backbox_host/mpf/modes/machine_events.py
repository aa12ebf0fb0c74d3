"""The events that MPF's switches and devices post, beyond those that Backbox's own devices have."""

import re
from collections.abc import Iterator
from functools import partial

from backbox_host.machine.mpf_import.config import YamlMap, words
from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes import ball_events, show_rules
from backbox_host.mpf.modes.texts import conditional, event_list, literal, milliseconds
from backbox_host.mpf.modes.writer import Writer

_LIBRARY = "backbox.logic.switch_events"
# What the events of each section begin with. Those that reach `_why_unheard` have no match in Backbox.
_PREFIXES = {
    "ball_devices": "balldevice_",
    "diverters": "diverter_",
    "magnets": "magnet_",
    "motors": "motor_",
    "spinners": "spinner_",
    "steppers": "stepper_",
    "score_reel_groups": "scorereelgroup_",
}
_NEVER = re.compile(
    r"ball_search_(started|stopped|failed|phase_\d)|not_enough_credits"
    r"|ball_start_target|request_to_start_game|balldevice_(balls_available|ball_missing)|playfield_transfer_\w+"
    r"|max_credits_reached|service_mode_(entered|exited)|collecting_balls(_complete)?|text_input_\w+_(complete|abort)"
)


def _section(out: Writer, section: str) -> dict[str, Entry]:
    """Its entries, which reading does not mark as imported."""
    table = out.source.config.sections.get(section)
    if not isinstance(table, YamlMap):
        return {}
    names = [name for name in table if name != "_overwrite"]
    return {name: Entry(out.source, f"{section}.{name}", name, table[name], table.places[name]) for name in names}


def _targets(out: Writer) -> dict[str, str]:
    found = {
        name: out.job.draft.find("switches", e.text("switch")) for name, e in _section(out, "drop_targets").items()
    }
    return {name: switch for name, switch in found.items() if switch}


def _banks(out: Writer) -> dict[str, tuple[str, ...]]:
    banks = {name: tuple(entry.words("drop_targets")) for name, entry in _section(out, "drop_target_banks").items()}
    return {name: members for name, members in banks.items() if members and set(members) <= set(_targets(out))}


def prepare(out: Writer) -> None:
    starts = tuple(f"{prefix}{name}_" for section, prefix in _PREFIXES.items() for name in _section(out, section))
    out.project.why_unheard = partial(_why_unheard, starts, ball_events.posted(out))
    for name in _banks(out):
        out.provide(f"drop_target_bank_{name}_down", f"rules.drop_target_bank_{name}_down")
    for name in _section(out, "ball_devices"):
        if ours := out.job.draft.find("ball_devices", name):
            out.provide(f"balldevice_{name}_ball_left", f"{ours}.ejected")
    for name in _section(out, "diverters"):
        if ours := out.job.draft.find("diverters", name):
            out.provide(f"diverter_{name}_activating", f"{ours}.on")
            out.provide(f"diverter_{name}_deactivating", f"{ours}.off")


def _why_unheard(starts: tuple[str, ...], posted: set[str], event: str) -> str | None:
    if _NEVER.fullmatch(event) or (event.startswith(starts) and event not in posted):
        return f"nothing posts {event}, which is one of MPF's own events. Post it, or listen for another."
    return None


def write(out: Writer) -> None:
    """Only those that something listens for."""
    show_rules.write(out)
    _work_the_mechanisms(out)
    out.section, out.entry = "switches", None
    code = "\n".join(line for other in out.everyone for line in other.lines)
    lines = [line for use, line in out.shared.get("settings", {}).items() if use.removesuffix(".value") in code]
    for name in out.job.draft.sections["switches"]:
        out.entry = entry = out.job.draft.origins[name]
        try:
            lines += _of_a_switch(out, name, entry)
        except UnfitError as error:
            out.skip("", str(error))
    if lines := [*lines, *_of_devices(out)]:
        out.line("\n".join(["", "# settings, and the events of switches", *lines]))


def _work_the_mechanisms(out: Writer) -> None:
    if out.source.calls:
        out.line("\n# the mechanisms")
    while out.source.calls:
        entry, key, call, events = out.source.calls.pop(0)
        out.section, out.entry, given = "mechanisms", entry, entry.get(key)
        for event in events:
            try:
                delay_ms = milliseconds(given.get(event)) if isinstance(given, dict) else 0
                out.listen("mode.control", event, call, delay_ms=delay_ms)
            except UnfitError as error:
                out.skip(key, str(error))


def _tagged(out: Writer, tag: str) -> tuple[str, ...]:
    return tuple(out.job.draft.tagged(tag))


def _of_devices(out: Writer) -> Iterator[str]:
    heard = out.project.heard
    yield from ball_events.lines(out)
    for name in ("follow_drop_targets", "follow_held"):
        out.need(_LIBRARY, name)
    rows = out.job.draft.sections["drop_targets"].items()
    devices = {switch: name for name, row in rows for switch in row.get("knock_down") or ()}
    droppable = {target: devices[switch] for target, switch in _targets(out).items() if switch in devices}
    if droppable or any(event.startswith("drop_target_") for event in heard):
        arguments = [_targets(out), _banks(out), *filter(None, [droppable])]
        yield f"follow_drop_targets(flow, {', '.join(map(literal, arguments))})"
    left, right = _tagged(out, "left_flipper"), _tagged(out, "right_flipper")
    if "flipper_cancel" in heard and left and right and "both_flippers" not in _section(out, "combo_switches"):
        out.need("backbox.logic.switch_pair", "SwitchPair")
        yield f"SwitchPair(mode, {literal(left)}, {literal(right)}, {literal({'both': ('flipper_cancel',)})})"
    is_usual = "flipper_cradle" not in _section(out, "timed_switches")
    if heard.keys() & {"flipper_cradle", "flipper_cradle_release"} and left + right and is_usual:
        yield f'follow_held(mode, {literal(left + right)}, 3000, ("flipper_cradle",), ("flipper_cradle_release",))'


def _of_a_switch(out: Writer, switch: str, entry: Entry) -> Iterator[str]:
    tags = [tag for word in words(entry.get("tags")) for tag in word.split()]
    for what, key, ends in (("hit", "activated", ("", "_active")), ("released", "deactivated", ("_inactive",))):
        at_once = [event for tag in tags for end in ends if (event := f"sw_{tag}{end}") in out.project.heard]
        for text in event_list(entry.get(f"events_when_{key}")):
            event, _, time = conditional(text)
            if time:
                yield f"flow.relay_held{literal((switch, what == 'hit', milliseconds(time), event))}"
            else:
                at_once.append(out.ours(event).removeprefix("rules."))
        if at_once:
            yield f"flow.relay({', '.join(map(literal, [f'{switch}.{what}', *at_once]))})"
