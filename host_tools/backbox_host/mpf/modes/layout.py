"""Makes files of what the writers hold, and has ruff lay them out."""

import ast
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from backbox_host.mpf.modes.writer import Writer, indented

_RUFF = ("--isolated", "--no-cache", "--quiet", "--line-length", "120")
_SHORT_NAMES = {"mode": "flow.always", "player": "flow.player", "machine": "flow.machine"}


def file_text(out: Writer, modules: list[str]) -> str:
    """The machine-wide file sets up the `modules` of the modes."""
    body = "\n".join(out.lines).strip("\n")
    names = [node for node in ast.walk(ast.parse(body)) if isinstance(node, ast.Name)]
    used = {node.id for node in names if isinstance(node.ctx, ast.Load)}
    made = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    short = [f"{name} = {value}" for name, value in _SHORT_NAMES.items() if name in used - made]
    imports = {(module, name) for module, name in out.imports if name in used}
    imports |= {("backbox.game.api", "Rules"), ("backbox.logic.flow", "Flow")}
    if out.mode:
        title = re.sub(r"[^A-Za-z0-9_-]", "_", out.mode[:60])
        about, arguments, lines = f"The mode {title}", "game: Rules, flow: Flow", [*short, body]
    else:
        about, arguments = "The rules that hold at all times, and the list of modes", "game: Rules"
        lines = [
            "flow = Flow(game)",
            *short,
            "",
            body,
            "",
            "# modes",
            *(f"{each}.setup(game, flow)" for each in modules),
        ]
    return "\n".join(
        [
            f'"""{about}. Imported from MPF, and yours to edit."""',
            *(f"from {module} import {name}" for module, name in sorted(imports)),
            *["", "# isort: split"] * bool(modules),
            *(f"import {module}" for module in modules),
            f"def setup({arguments}) -> None:",
            *indented(lines),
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
