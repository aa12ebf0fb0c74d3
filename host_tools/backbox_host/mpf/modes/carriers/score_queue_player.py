"""Points for a score queue."""

from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers import _blocks as blocks
from backbox_host.mpf.modes.carriers._players import Action, carry_each
from backbox_host.mpf.modes.writer import Writer, literal

ORDER = 59


def carry(entry: Entry, out: Writer) -> None:
    def action(name: str, settings: Entry) -> Action:
        if name not in out.shared.get("score queues", ()):
            raise UnfitError(f"the score queue {name} is not there.")
        points = out.integer(settings.get("int") if isinstance(settings.value, dict) else settings.value)
        return Action([f"{blocks.need(out, 'ScoreQueue')}.named(game, {literal(name)}).add({points})"])

    carry_each(entry, out, action)
