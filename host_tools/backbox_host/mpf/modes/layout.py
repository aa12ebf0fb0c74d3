"""Makes files of what the writers hold, and has ruff lay them out."""

import ast
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from backbox_host.mpf.modes.writer import Writer

_RUFF = ("--isolated", "--no-cache", "--quiet", "--line-length", "120")
_SHORT_NAMES = {"mode": "flow.always", "player": "flow.player", "machine": "flow.machine"}


def shared_text() -> str:
    return """\
\"""What every file of these rules works with. The main file's `setup` fills it in, and then imports them.\"""

from backbox.game.api import Rules
from backbox.logic.flow import Flow

game: Rules
flow: Flow
"""


def main_text(shared: str, modules: list[str]) -> str:
    imports = "".join(f"    import {module}\n" for module in modules)
    return f"""\
\"""The list of modes. Imported from MPF, and yours to edit.\"""

# ruff: noqa: F401
from backbox.game.api import Rules
from backbox.logic.flow import Flow

# isort: split
import {shared}


def setup(game: Rules) -> None:
    {shared}.game = game
    {shared}.flow = Flow(game)

    # Importing a file sets it up. Modes that start on one event, at one priority, start in this order.
    # isort: off
{imports}"""


def file_text(out: Writer, shared: str) -> str:
    """It is in no function, since a handler that is a closure takes a board three times the heap."""
    body = "\n".join(out.lines).strip("\n")
    names = [node for node in ast.walk(ast.parse(body)) if isinstance(node, ast.Name)]
    used = {node.id for node in names if isinstance(node.ctx, ast.Load)}
    made = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    body = re.sub(r"^(\w+) = ", lambda found: found[0] * (found[1] in {*used, "mode"}), body, flags=re.MULTILINE)
    short = [f"{name} = {value}" for name, value in _SHORT_NAMES.items() if name in used - made]
    given = [name for name in ("flow", "game") if name in used or (short and name == "flow")]
    imports = [f"from {module} import {name}" for module, name in sorted(out.imports) if name in used]
    title = re.sub(r"[^A-Za-z0-9_-]", "_", (out.mode or "")[:60])
    about = f"The mode {title}" if out.mode else "The rules that hold at all times"
    return "\n".join(
        [
            f'"""{about}. Imported from MPF, and yours to edit."""',
            *imports,
            *["", "# isort: split"] * bool(imports and given),
            *(f"from {shared} import {name}" for name in given),
            "",
            *short,
            body,
            "",
        ]
    )


def tidied(files: dict[str, str]) -> dict[str, str]:
    """With their imports in order, no variable that is never used, and ruff's layout."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        fix = (
            "check",
            "--select",
            "I,F841,SIM",
            "--fix-only",
            "--unsafe-fixes",
            "--config",
            "src = []",
        )
        for command in (fix, ("format",)):
            subprocess.run([sys.executable, "-m", "ruff", *command, *_RUFF, folder], check=True)
        return {name: Path(folder, name).read_text(encoding="utf-8") for name in files}
