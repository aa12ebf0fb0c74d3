"""The self-test and the plot of a pulse's current, in a browser."""

import re
from pathlib import Path

from playwright.sync_api import expect

import backbox
from backbox_host.diagnostics.console.measuring import VERDICTS
from backbox_host.simulation.playfield.injection import Fault
from host.diagnostics.console.pages import arm


def test_the_armed_page_measures_every_coil_and_plots_a_pulse(start_console, visit):
    console = start_console([Fault("open_coil", "knocker")], simulated="modern")
    assert console.order("measure-all").status >= 400
    assert console.pulses("launcher") == 0
    page = visit(console, "small phone")
    arm(page)
    page.locator("#self-test summary").click()
    page.locator("#measure-all").click()
    summary = re.compile(r"^2\d good, 1 faulty, (\d not known, )?of 25\. Faulty: knocker\.$")
    expect(page.locator("#self-test-words")).to_have_text(summary, timeout=120_000)
    expect(page.locator("#self-test .bad")).to_contain_text("knockerNo current")
    for coil, stated in (("left_pop", "10.8"), ("drill_relay", "160")):
        measured, in_the_file = page.locator("#self-test tr", has_text=coil).locator(".ohms").all_inner_texts()
        least, most = map(float, measured.split("\N{EN DASH}"))
        assert (least < console.simulation.electrics.circuit.coils[coil].ohms * 1.04 < most, in_the_file) == (
            True,
            stated,
        )

    page.locator("#plot summary").click()
    page.locator("#plotted-coil").select_option("drop_reset")
    console.until(lambda: console.facts()["plotted"] == "drop_reset")
    page.locator("#fire-plotted").click()
    expect(page.locator("#current svg")).to_have_attribute(
        "aria-label", re.compile(r"drop_reset over 30 ms: peak 1[012]")
    )
    assert page.evaluate("[document.body, byId(shownView)].every((part) => part.scrollWidth <= part.clientWidth)")


def test_a_machine_with_no_shunt_has_neither(console, visit):
    page = visit(console)
    answer = console.order("measure-all", page=arm(page))
    assert (page.locator("#plot, #self-test").count(), "no current sensing" in answer.text) == (0, True)


def test_the_page_has_words_for_each_of_the_self_tests_verdicts():
    source = "".join(path.read_text() for path in (Path(backbox.__file__).parent / "coils").glob("*.py"))
    assert [verdict for verdict in VERDICTS if f'"{verdict}"' not in source] == []
