"""The manual's examples run, its links lead somewhere, and it lists every command."""

import re
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from backbox_host import cli
from backbox_host.board.flashing.rules_check import require_working_rules
from backbox_host.machine.reader import load_machine, parse_machine

ROOT = Path(__file__).parents[1]
INDEX = ROOT / "docs/README.md"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(language):
    found = [(page, code) for page in PAGES for code in re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.S)]
    return pytest.mark.parametrize("code", [code for _, code in found], ids=[page.stem for page, _ in found])


@examples("toml")
def test_a_machine_file_passes_check(code):
    if "[switches]" not in code:
        code = '[switches]\nany = { input = "gpio:2" }\n' + code
    assert parse_machine(code).switches


@examples("python")
def test_rules_load_and_tests_pass(code, tmp_path):
    (path := tmp_path / "test_example.py").write_text(code)
    if "def setup(" in code:
        machine = load_machine("modern" if "lodestone" in code else "demo")
        require_working_rules(replace(machine, game=replace(machine.game, rules=str(path))))
    else:
        subprocess.run([sys.executable, "-m", "pytest", "-q", path], cwd=tmp_path, check=True)


@examples("sh")
def test_commands_run(code, tmp_path, monkeypatch):
    """Those that need a board, or a file of the reader's own, are only parsed."""
    monkeypatch.chdir(tmp_path)
    for line in code.splitlines():
        words = shlex.split(line, comments=True)
        if words[:1] != ["backbox"]:
            continue
        options = cli._parser().parse_args(words[1:])
        inputs = [vars(options).get(key) for key in ("machine", "folder")]
        inputs += [options.trace] if words[1] in ("replay", "doctor") else []
        has_inputs = all(name in (None, "demo", "bench") or Path(name).exists() for name in inputs)
        needs_a_board = "port" in options and words[1] != "export-mpf" and not vars(options).get("trace")
        if has_inputs and not needs_a_board and words[1] not in ("probe", "bench") and not vars(options).get("serve"):
            assert cli.main(words[1:]) == (words[1] == "doctor" and "--fault" in code), line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]+)', page.read_text()):
        assert (page.parent / target).exists(), target
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text()):
        headings = re.findall(r"^#+ (.*)", (page.parent / target if target else page).read_text(), re.M)
        assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_index_lists_every_page_and_the_readme_leads_to_it():
    listed = {(INDEX.parent / target).resolve() for target in re.findall(r"\]\(([^)#]+)", INDEX.read_text())}
    assert [page for page in PAGES if page.name != "README.md" and page.resolve() not in listed] == []
    assert "(docs/README.md)" in (ROOT / "README.md").read_text()


def test_every_command_is_documented():
    api = (ROOT / "docs/reference/api.md").read_text()
    assert [name for name in cli._COMMANDS if f"`{name} " not in api] == []
