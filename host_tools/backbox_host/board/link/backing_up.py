"""Fetches a board's saved data, whichever release flashed it."""

import json
from contextlib import closing
from typing import Any

from backbox_host.board.link.channel import Channel, ask_for_text
from backbox_host.machine.model import MachineFile


def fetch_backup(port: str | None) -> tuple[str, dict[str, Any]]:
    """The machine's name, and its data. These two requests must stay the same in every release."""
    with closing(Channel(port)) as channel:
        name = json.loads(ask_for_text(channel, "machine")).get("name", MachineFile.name)
        return name, json.loads(ask_for_text(channel, "backup"))
