from playwright.sync_api import expect

from host.diagnostics.console.pages import arm, open_tab


def test_a_pulse_is_tuned_refused_past_its_limit_and_reset(console, visit):
    page = visit(console)
    open_tab(page, "game")
    expect(page.locator("#places li", has_text="trough")).to_contain_text("3 balls")
    arm(page)
    page.locator("#tuning summary").click()
    page.locator("#tuned-coil").select_option("saucer_eject")
    page.locator("#longer").click()
    line = 'saucer_eject = { output = "chain:6", pulse_ms = 21, max_pulse_ms = 30, wire = "violet-black" }'
    expect(page.locator("#tuned-lines")).to_have_text(line)
    page.locator("#tuned-ms").fill("31")
    page.locator("#tuned-ms").press("Enter")
    expect(page.locator("#refused")).to_contain_text("0.5 to 30 ms")
    expect(page.locator("#tuned-ms")).to_have_value("31")
    expect(page.locator("#tuning-limit")).to_contain_text("Not taken: it is still 21 ms")
    expect(page.locator("#coil-list button", has_text="saucer_eject")).to_contain_text("21 ms, tuned")
    page.locator("#untune").click()
    expect(page.locator("#tuned-lines")).to_be_hidden()
    for coil, ms in (("nothing", "5"), ("chime", "nan"), ("chime", "-1")):
        assert console.order("tune", coil=coil, ms=ms).status == 400
