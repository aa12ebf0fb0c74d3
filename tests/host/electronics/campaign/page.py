"""The two tables of docs/hardware/faults.md. Run as a module, it writes them anew."""

import re
from pathlib import Path

from host.electronics.campaign.cabinet import is_ground
from host.electronics.campaign.faults import faults
from host.electronics.campaign.judge import judge
from host.electronics.campaign.revisions import PRESENT

PAGE = Path(__file__).parents[4] / "docs/hardware/faults.md"
DIES, FAILS = "| Fault | The part that dies |", "| Fault | What goes wrong first |"


def _table(heading):
    return re.compile(rf"^{re.escape(heading)}\n\|---\|---\|\n((?:\|.*\n)*)", re.MULTILINE)


def rows(heading):
    return dict(re.findall(r"\| (.*) \| (.*) \|", _table(heading).search(PAGE.read_text(encoding="utf-8"))[1]))


def part_words(part):
    return f"{part.value}, on {next(net for net in part.nets if net and not is_ground(net))} of the {part.board} board"


def entry(verdict):
    """The table that a verdict belongs in, and its words there. None if nothing but a fuse is harmed."""
    if verdict.failures:
        return FAILS, next((words for words in verdict.failures if "unasked" in words), next(iter(verdict.failures)))
    return (DIES, part_words(verdict.dead)) if verdict.dead else None


def write(entries):
    text = PAGE.read_text(encoding="utf-8")
    for heading in (DIES, FAILS):
        lines = [f"| {name} | {found[1]} |\n" for name, found in entries.items() if found and found[0] == heading]
        table = _table(heading).search(text)
        text = text[: table.start(1)] + "".join(lines) + text[table.end(1) :]
    PAGE.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    write({name: entry(judge(PRESENT, fault)) for name, fault in faults(PRESENT).items()})
