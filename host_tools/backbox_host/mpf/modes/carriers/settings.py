"""The operator's settings that a config adds."""

from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.mpf.modes.texts import literal, typed
from backbox_host.mpf.modes.writer import Writer

ORDER = 4
_WIDEST = 100


def _range(entry: Entry) -> tuple[int, int] | None:
    """If the service menu can hold it."""
    values = [typed(text) for text in entry.words("values")] + [typed(entry.text("default"))]
    if entry.text("key_type") in ("int", "bool") and all(isinstance(value, int) for value in values):
        least, most = int(min(values)), int(max(values))
        if least >= 0 and 0 < most - least <= _WIDEST and entry.name.isidentifier():
            return least, most
    return None


def prepare(entry: Entry, out: Writer) -> None:
    text = entry.text("default")
    value = text if entry.text("key_type") in ("", "str") else typed(text)
    code = f"flow.parts[{literal('settings.' + entry.name)}].value" if _range(entry) else literal(value)
    out.project.settings[entry.name] = code, int if isinstance(value, int) else type(value)
    entry.dropped = True


def carry(entry: Entry, out: Writer) -> None:
    """`machine_events` writes those that something uses."""
    for key in ("sort", "settingtype", "machine_var"):
        entry.get(key)
    if limits := _range(entry):
        arguments = literal((entry.name, int(typed(entry.text("default"))), *limits))
        line = f"flow.parts[{literal('settings.' + entry.name)}] = game.setting{arguments}"
        out.shared.setdefault("settings", {})[out.project.settings[entry.name][0]] = line
    else:
        out.remark("it is fixed at its default, since the service menu holds only whole numbers that span 100 or less.")
