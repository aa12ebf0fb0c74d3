"""The examples in each release's manual still work."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from backbox_host.board.flashing.rules_check import require_working_rules
from backbox_host.machine.reader import load_machine, parse_machine
from test_manual import blocks, run_commands

PAGES = {
    f"{file.parent.name}-{Path(page.split()[0]).stem}": blocks(page)
    for file in sorted((Path(__file__).parent / "released").glob("*/examples.txt"))
    for page in file.read_text().split("\n## ")[1:]
}


def each_page_with(language):
    found = {name: [code for said, code in page if said == language] for name, page in PAGES.items()}
    return pytest.mark.parametrize("examples", [pytest.param(codes, id=name) for name, codes in found.items() if codes])


@each_page_with("toml")
def test_its_machine_files_open(examples):
    for code in examples:
        assert parse_machine(
            code if "[switches]" in code else '[switches]\nany = { input = "gpio:2" }\n' + code
        ).switches


@each_page_with("python")
def test_its_rules_load_and_its_tests_pass(examples, tmp_path):
    for code in examples:
        (path := tmp_path / "test_example.py").write_text(code)
        if "def setup(" in code:
            machine = load_machine("modern" if "lodestone" in code else "demo")
            require_working_rules(replace(machine, game=replace(machine.game, rules=str(path))))
        else:
            subprocess.run([sys.executable, "-m", "pytest", "-q", path], cwd=tmp_path, check=True)


@pytest.mark.slow
@each_page_with("sh")
def test_its_commands_run(examples, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    for code in examples:
        run_commands(code, capfd)
