"""MPF's `segment_display_player`."""

from functools import partial

from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers._players import Action, carry_each, helper
from backbox_host.mpf.modes.writer import Writer, literal

_FLASHING = {"off": "", "false": "", "all": "all", "match": "FF"}
_FLASH_ACTIONS = {"no_flash": "off", "flash": "all", "flash_match": "match", "flash_mask": "mask"}


def carry(entry: Entry, out: Writer) -> None:
    carry_each(entry, out, partial(_action, out))


def _action(out: Writer, mpf_name: str, settings: Entry) -> Action:
    draft = out.job.draft
    role = draft.sections["segment_displays"][draft.need("segment_displays", mpf_name)]["shows"]
    action, key = settings.text("action").lower() or "add", settings.text("key")
    if [each for each in ("color", "transition", "transition_out") if settings.get(each)]:
        out.remark("a segment display has one colour, and changes at once.")
    if action == "set_color":
        return Action([])
    if action == "add":
        call = f"show({', '.join(_arguments(out, settings))})"
    elif action == "remove":
        call = f"remove({literal(key) if key else ''})"
    elif action in _FLASH_ACTIONS:
        call = f"flash({literal(_flash(_FLASH_ACTIONS[action], settings))})"
    else:
        raise UnfitError(f"a segment display has no action {shown(action)}.")
    made = f"SegmentText(game, mode, {literal(role)})"
    return Action([f"{helper(out, f'{role}_display', 'backbox.logic.segment_text', made)}.{call}"])


def _flash(kind: str, settings: Entry) -> str:
    if kind != "mask" and kind not in _FLASHING:
        raise UnfitError(f"a segment display cannot flash {shown(kind)}.")
    return str(settings.get("flash_mask") or "") if kind == "mask" else _FLASHING[kind]


def _arguments(out: Writer, settings: Entry) -> list[str]:
    text = settings.value if isinstance(settings.value, str) else settings.get("text") or ""
    if not isinstance(text, str):
        raise UnfitError("its text is no text. Put it in quotes.")
    arguments = [f"lambda: {out.text(text)}" if "{" in text else literal(text)]
    if settings.has("expire"):
        arguments.append(f"ms={out.ms(settings.text('expire'))}")
    if settings.has("priority"):
        arguments.append(f"priority={out.integer(settings.text('priority'))}")
    if key := settings.text("key"):
        arguments.append(f"key={literal(key)}")
    if (flashing := settings.text("flashing").lower()) not in ("", "not_set"):
        arguments.append(f"flash={literal(_flash(flashing, settings))}")
    return arguments
