"""The committed sheets, and both sets of several machines, measured in Chromium."""

import os
import shutil
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from backbox_host.electronics.sheets.all_sheets import board_sheets, sheets
from backbox_host.machine.reader import parse_machine
from host.electronics.sheets.board_machines import FOR_THE_BOARDS, made

WIRING = Path(__file__).parents[4] / "wiring"
PHONE = {"width": 390, "height": 844}
LONG = "a_long_name_for_the_upper_left_ramp_entrance"
LONG_NAMES = f"""
name = "{"Wide Words " * 6}"
[switches]
{LONG}_1 = {{ input = "gpio:2", wire = "white with a brown and an orange stripe" }}
{LONG}_2 = {{ input = "chain:0" }}
{LONG}_3 = {{ input = "chain:15" }}
[coils]
{LONG}_4 = {{ output = "gpio:10" }}
{LONG}_5 = {{ output = "chain:0" }}
{LONG}_6 = {{ output = "chain:15" }}
"""
OUTSIDE = """markup => {
  document.body.innerHTML = markup;
  const sheet = document.querySelector("svg").getBoundingClientRect(), texts = [...document.querySelectorAll("text")];
  if (!texts.length) return ["no text to measure"];
  return texts.filter(text => {
    const box = text.getBoundingClientRect();
    return text.textContent.trim()
      && (box.left < sheet.left || box.right > sheet.right || box.top < sheet.top || box.bottom > sheet.bottom);
  }).map(text => text.textContent);
}"""
ILLEGIBLE = """() => {
  const found = document.documentElement.scrollWidth > innerWidth ? ["the page is too wide"] : [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = document.createRange();
  for (let node; node = walker.nextNode(); ) {
    if (!node.parentElement.checkVisibility()) continue;
    for (const word of node.data.matchAll(/\\w+/g)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      if (word[0].length < 20 && range.getClientRects().length > 1) found.push(`${word[0]} is split`);
      if (parseFloat(getComputedStyle(node.parentElement).fontSize) < 11) found.push(`${word[0]} is too small`);
    }
  }
  return found;
}"""


@pytest.fixture(scope="module")
def page():
    if not (program := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program).new_page(viewport=PHONE)


@cache
def with_long_names(make):
    return make(parse_machine(LONG_NAMES))


def every(suffix):
    """Each different one, by a name that it has."""
    paths = [*WIRING.glob(f"reference/*{suffix}"), *WIRING.glob(f"sheets/*/*{suffix}")]
    found = {path.read_text(encoding="utf-8"): str(path.relative_to(WIRING)) for path in paths}
    for make in (sheets, board_sheets):
        sets = {name: made(name, make) for name in FOR_THE_BOARDS} | {"long names": with_long_names(make)}
        for name, files in sets.items():
            found |= {text: f"{name} {make.__name__} {file}" for file, text in files.items() if file.endswith(suffix)}
    assert len(found) > 10
    return {name: text for text, name in found.items()}


def test_no_text_is_outside_its_sheet(page):
    assert {name: texts for name, svg in every(".svg").items() if (texts := page.evaluate(OUTSIDE, svg))} == {}


@pytest.mark.parametrize("place", ['x="150" y="50"', 'x="-5" y="50"', 'x="5" y="2"', 'x="5" y="99"'])
def test_text_over_any_edge_is_found(page, place):
    svg = f'<svg width="200" height="100"><text x="5" y="30">inside</text><text {place}>running off</text></svg>'
    assert page.evaluate(OUTSIDE, svg) == ["running off"]


def illegible(page, html):
    page.set_content(html)
    return page.evaluate(ILLEGIBLE)


def test_every_page_is_legible_on_a_phone(page):
    assert {name: faults for name, html in every(".html").items() if (faults := illegible(page, html))} == {}


def test_a_matrix_is_a_list_on_a_phone_because_its_grid_is_illegible_there(page):
    html = made("classic", board_sheets)["card.html"]
    faults = illegible(page, html)
    assert (faults, "Column 4" in page.inner_text("body"), "bumper" in page.inner_text("body")) == ([], True, True)
    assert {"outhole is split", "outhole is too small"} <= set(
        illegible(page, html.replace(".matrix { display", "x { y"))
    )
