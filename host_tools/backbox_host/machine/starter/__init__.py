"""What `backbox new` writes: the files in `template`, and the schema."""

import json
import os
from contextlib import suppress
from pathlib import Path

from backbox_host.common.errors import InputError, located
from backbox_host.common.output_file import unwritable
from backbox_host.machine.json_schema import schema_text

MACHINE_FILE = "machine.toml"
_TEMPLATE = Path(__file__).parent / "template"
_TEMPLATE_NAME = "My Machine"
_DISPLAY_COLUMNS = 20


def write_starter(folder: Path) -> list[Path]:
    """Writes every file, or none."""
    texts = {name: (_TEMPLATE / name).read_text("utf-8") for name in (MACHINE_FILE, "rules.py", "test_rules.py")}
    quoted = json.dumps(_name_from(folder), ensure_ascii=False)  # JSON's escapes are TOML's too
    texts[MACHINE_FILE] = texts[MACHINE_FILE].replace(f'"{_TEMPLATE_NAME}"', quoted)
    texts["machine.schema.json"] = schema_text()
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise InputError(located(folder, None, "it is not a folder. Name a folder, or one to be made."))
    if taken := [name for name in texts if os.path.lexists(folder / name)]:
        raise InputError(located(folder, None, f"it has {', '.join(taken)} already. Choose another folder."))
    written: list[Path] = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in texts.items():
            with (folder / name).open("x", encoding="utf-8", newline="\n") as file:
                written.append(folder / name)
                file.write(text)
    except OSError as error:
        for path in written:
            with suppress(OSError):
                path.unlink()
        raise unwritable(folder, error) from error
    return written


def _name_from(folder: Path) -> str:
    """`space-race` gives Space Race."""
    name = os.path.basename(os.path.abspath(folder))
    words = "".join(each if each.isprintable() and each not in "-_" else " " for each in name).split()
    return " ".join(word[0].upper() + word[1:] for word in words)[:_DISPLAY_COLUMNS].rstrip() or _TEMPLATE_NAME
