"""The manual's examples run, its links lead somewhere, and it lists every command."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image, ImageFont

from backbox_host import cli
from backbox_host.board.flashing.rules_check import require_working_rules
from backbox_host.machine.reader import load_machine, parse_machine

ROOT = Path(__file__).parents[1]
INDEX = ROOT / "docs/README.md"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
GUIDES = [page for page in PAGES if page.parent == ROOT / "docs/guides"]
NEW_KIND = ROOT / "docs/guides/add-a-device.md"
DMD = ROOT / "docs/reference/dmd.md"
BUNDLED = ("bench", "demo", "classic", "reels")  # a game of `modern` is too slow to play here


def blocks(text):
    """The language and the text of each block of code."""
    return re.findall(r"^```(\w*)\n(.*?)^```", text, re.S | re.M)


def examples(language):
    """Those outside the guides and the display's page, each of which stands alone."""
    pages = [page for page in PAGES if page not in (*GUIDES, DMD)]
    found = [(page, code) for page in pages for said, code in blocks(page.read_text()) if said == language]
    return pytest.mark.parametrize("code", [code for _, code in found], ids=[page.stem for page, _ in found])


def run_commands(code, capfd, backbox=cli.main):
    """What each one printed. Those that need a board, or a file of the reader's own, are only parsed."""
    printed = []
    for line in code.splitlines():
        command, _, saved_as = line.partition(" > ")
        program, *words = shlex.split(command, comments=True) or [""]
        if program == "pytest":
            subprocess.run([sys.executable, "-m", "pytest", "-q", *words], check=True)
            printed.append("")
        elif program == "backbox" and can_run(words):
            assert backbox(words) == (words[0] == "doctor" and "--fault" in code), line
            printed.append(capfd.readouterr().out)
            if saved_as:
                Path(saved_as).write_text(printed[-1])
    return printed


def can_run(words):
    options = vars(cli._parser(*words[:1]).parse_args(words))
    trace = words[0] in ("replay", "doctor") and options["trace"]
    inputs = [options.get("machine"), options.get("folder"), trace]
    has_inputs = all(name in BUNDLED or Path(name).exists() for name in inputs if name)
    needs_a_board = "port" in options and words[0] != "export-mpf" and not (trace or options.get("to_dir"))
    return has_inputs and not needs_a_board and words[0] not in ("probe", "bench") and not options.get("serve")


def save(code):
    """Does what a block's first line says: `# FILE`, or `# add to FILE, under [SECTION]`, or `# change in` the same, or
    `# add to the end of FILE`."""
    first, _, rest = code.partition("\n")
    if edit := re.fullmatch(r"# (add to|change in) (\S+), under (\[\w+\])", first):
        before, heading, after = Path(edit[2]).read_text().partition(f"\n{edit[3]}\n")
        after, replaced = re.subn(rf"^{rest.split()[0]} *=.*\n", "", after, count=1, flags=re.M)
        assert (bool(heading), replaced) == (True, edit[1] == "change in"), first
        Path(edit[2]).write_text(before + heading + rest + after)
    elif edit := re.fullmatch(r"# add to the end of (\S+)", first):
        Path(edit[1]).write_text(Path(edit[1]).read_text() + rest)
    else:
        assert re.fullmatch(r"# [\w/-]+\.\w+", first), "say which file this is, so that it can be run"
        (path := Path(first[2:])).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(code)


def backbox_in_a_clone(folder, monkeypatch):
    """Copies the source to `folder`, for a guide to add to. Returns what runs that copy's command."""
    for source in ("firmware", "host_tools"):
        shutil.copytree(ROOT / source, folder / source)
        monkeypatch.setenv("PYTHONPATH", str(folder / source), prepend=os.pathsep)
    return lambda words: subprocess.call([sys.executable, "-m", "backbox_host", *words])


def without_figures(text):
    return re.sub(r"\d[\d,.]*", "0", text).splitlines()


@pytest.mark.parametrize("guide", GUIDES, ids=lambda page: page.stem)
def test_a_guide_begins_with_a_want_and_an_example_and_can_be_followed(guide, tmp_path, monkeypatch, capfd):
    text = guide.read_text()
    assert re.match(r"# .*\n\nYou want ", text)
    monkeypatch.chdir(tmp_path)
    backbox = backbox_in_a_clone(tmp_path, monkeypatch) if guide == NEW_KIND else cli.main
    follow(blocks(text), capfd, backbox)


def test_the_displays_page_can_be_followed(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    first, *rest = blocks(DMD.read_text())
    follow([first], capfd)
    (art := tmp_path / "arcade/art").mkdir()  # the reader's own files
    for name in ("flames.gif", "skull.png"):
        Image.new("RGB", (32, 32), "red").save(art / name)
    (art / "title.ttf").write_bytes(ImageFont.load_default(10).font_bytes)
    follow(rest, capfd)


def follow(page, capfd, backbox=cli.main):
    """Its blocks are taken in order, in one folder. A `text` block is part of what the commands before it print."""
    printed = None
    for language, code in page:
        if language == "sh":
            is_first, printed = printed is None, run_commands(code, capfd, backbox)
            assert printed or not is_first, "the first example must run with no board"
        elif language == "text":
            output = without_figures("".join(printed))
            assert [line for line in without_figures(code) if line not in output] == []
        else:
            save(code)
    assert printed is not None, "it has no example"


@pytest.mark.parametrize(
    "file", ["machine.toml", *(f"{part}/bash_toys.py" for part in ("firmware", "machine", "simulation"))]
)
def test_the_guide_to_a_new_kind_shows_the_toy_that_is_tested(file):
    shown = [code.partition("\n")[2] for _, code in blocks(NEW_KIND.read_text())]
    assert (ROOT / "tests/toy_device" / file).read_text() in shown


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
def test_commands_run(code, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    run_commands(code, capfd)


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
