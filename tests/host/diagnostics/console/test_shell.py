"""What every view shares, on a small phone: claims that lapse, taps and keys that act once, bars and tabs."""

import re
from itertools import combinations

from playwright.sync_api import expect

from host.diagnostics.console.pages import arm, double_tap, is_in_view, large_text, open_tab, tap_key

PHONE = "small phone"
CLAIMS = re.compile("coils are off|coils stay off|armed", re.IGNORECASE)
HIDE_AND_SHOW = """() => [true, false].map((hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
  return document.body.innerText;
})"""
WAKE_AFTER_A_MINUTE = """() => {
  const now = Date.now;
  Date.now = () => now() + 60_000;
  document.dispatchEvent(new Event("resume"));
  return document.body.innerText;
}"""


def on_the_board(console, action):
    console.server.board_thread.order(lambda _: action(console.simulation.run.machine))


def orders(console, name):
    return [call for call in console.cable.calls if call[0] == name]


def test_coils_are_said_to_be_off_only_while_that_is_known(console, visit):
    page = visit(console, PHONE)
    bar = page.locator("#walking")

    def lapses(why):
        expect(page.locator("#lost")).to_contain_text(why)
        expect(page.locator("#lost")).to_contain_text("the coils may be live")
        assert not CLAIMS.search(page.locator("body").inner_text())

    open_tab(page, "walk")
    expect(bar).to_be_visible()
    with console.cable.stalled:
        lapses("The board is not answering")
    expect(bar).to_be_visible()
    open_tab(page, "table")
    expect(page.locator("#display")).to_contain_text("COILS ARE OFF")
    console.cable.pulled = True
    lapses("The cable is out")
    console.cable.pulled = False
    expect(bar).to_be_visible()

    unanswered = []
    page.route("**/news*", lambda route: unanswered.append(route))
    lapses("The console does not answer")
    page.unroute_all(behavior="ignoreErrors")
    expect(bar).to_be_visible()
    assert not any(map(CLAIMS.search, page.evaluate(HIDE_AND_SHOW)))
    expect(bar).to_be_visible()
    assert not CLAIMS.search(page.evaluate(WAKE_AFTER_A_MINUTE))
    expect(bar).to_be_visible()

    console.stop.set()  # as Ctrl-C does
    lapses("The console has stopped")
    console.until(lambda: not console.simulation.run.machine.reflex.is_blocked())


def test_every_other_state_lapses_too_and_a_restart_disarms(start_console, visit):
    console = start_console(simulated="modern")
    page = visit(console, PHONE)
    open_tab(page, "coils")
    first = page.locator("#mechanisms li").first
    assert first.bounding_box()["y"] < page.locator("#coil-list").bounding_box()["y"]
    chute = page.locator("#mechanisms li", has_text="chute_coil")
    expect(chute.locator("b")).to_have_text("off")
    arm(page)
    chute.locator("button").click()
    console.until(lambda: console.pulses("chute_coil"))
    console.cable.restarts = 1
    console.until(lambda: orders(console, "disarm"))
    expect(page.locator("#arm")).to_have_text("Arm")

    open_tab(page, "outputs")
    light = page.locator("#light-tests button", has_text="drop_3_light")
    light.click()
    expect(light.locator(".state")).to_have_text("on")
    expect(page.locator("#light-tests .lit")).to_have_text([re.compile("drop_3_light")])
    expect(light.locator(".lamp")).to_have_attribute("fill", re.compile("#"))

    on_the_board(console, lambda machine: setattr(machine.balls.trough, "broken", True))
    expect(page.locator("#repair")).to_contain_text("Waiting for repair: trough")
    expect(page.locator("#places .bad")).to_contain_text("Waiting for repair")
    with console.cable.stalled:
        expect(page.locator("#lost")).to_be_visible()
        expect(page.locator("#repair")).to_be_hidden()
        expect(light.locator(".state")).to_have_text("")
        expect(page.locator("#places")).to_have_text("Not known.")
        expect(chute.locator("b")).to_have_text("not known")
        expect(page.locator("#arming")).to_contain_text("Not known")


def test_typing_plays_nothing_and_a_refused_pulse_is_not_fired(console, visit):
    page = visit(console, PHONE)
    arm(page)
    field, fire = page.locator("#tuned-ms"), page.locator("#try-tuned")
    eject = page.locator("#coil-list button", has_text="saucer_eject")

    def type_in(text):
        field.select_text()
        page.keyboard.press("Backspace")
        page.keyboard.type(text)

    page.locator("#tuning summary").click()
    page.locator("#tuned-coil").select_option("saucer_eject")
    for text in ("25", "18"):
        type_in(text)
        page.keyboard.press("Enter")
        expect(eject).to_contain_text(f"{text} ms, tuned")
    assert not orders(console, "press")
    expect(page.locator("#tuned-kept")).to_contain_text("This simulator keeps these")

    for text, button in (("31", fire), ("", eject), ("0", eject)):
        type_in(text)
        button.dispatch_event("click")  # with the focus still in the field
        expect(page.locator("#refused")).to_contain_text("saucer_eject was not fired")
        expect(fire).to_be_disabled()
        expect(field).to_have_value(text)
        page.locator("#refused button").click()
    assert not orders(console, "pulse")

    page.locator("#tuned-coil").select_option("saucer_eject")
    type_in("15")
    console.server.board_thread.order(lambda actions: actions.tune("saucer_eject", "12"))  # as another page might
    expect(eject).to_contain_text("12 ms, tuned")
    expect(field).to_have_value("15")
    eject.click()
    console.until(lambda: console.pulses("saucer_eject"))
    coil = list(console.simulation.machine.coils).index("saucer_eject")
    assert [round(end - start, 1) for start, end in console.simulation.run.on_times_ms(coil, 0)] == [15]
    tap_key(console, page, "5", "coin_slot")


def test_a_coil_that_is_on_says_so_and_is_not_said_to_fire(start_console, visit):
    console = start_console(simulated="classic")
    page = visit(console, PHONE)
    arm(page)
    lockout = page.locator("#coil-list button", has_text="coin_lockout")
    expect(lockout.locator(".pulse")).to_have_text("on")
    lockout.click()
    expect(page.locator("#refused")).to_contain_text("the coil is on already")


def test_a_double_tap_acts_once_and_a_list_keeps_its_focus(console, visit):
    page = visit(console, PHONE)
    open_tab(page, "health")
    for coil in ("knocker", "chime"):
        on_the_board(console, lambda machine, coil=coil: machine.bus.fault("pulse_dropped", coil))
    clear = page.locator("#faults li", has_text="chime").get_by_role("button")
    clear.focus()
    on_the_board(console, lambda machine: machine.bus.fault("pulse_dropped", "chime"))
    expect(page.locator("#faults")).to_contain_text("2 times")
    expect(clear).to_be_focused()
    double_tap(page, page.locator("#faults button").first, "knocker")
    assert orders(console, "clear") == [("clear", "pulse_dropped", "knocker")]
    expect(clear).to_be_focused()

    arm(page)
    double_tap(page, page.locator("#arm"), "Disarm")
    assert console.facts()["armed_by"] is None

    open_tab(page, "walk")
    expect(page.locator("#walk-next")).to_contain_text("Press left_button")
    double_tap(page, page.locator("#walk-skip"), "Press left_button")
    expect(page.locator("#walk-next")).to_contain_text("Press right_button")
    expect(page.locator("#walk-list .skipped")).to_have_count(1)


def test_bars_go_when_dismissed_or_outdated_and_back_goes_to_the_last_view(console, visit):
    page = visit(console, PHONE)
    bars = page.locator("#alerts p:not(#lost):visible")
    console.cable.dropped = 3
    page.locator("#dropped").get_by_label("Dismiss").click()
    console.cable.restarts, console.cable.dropped = 1, 9
    expect(page.locator("#restarted")).to_contain_text("The board has restarted")
    expect(bars).to_have_count(1)
    page.reload()
    expect(page.locator("#link")).to_have_text("Simulator")
    expect(bars).to_have_count(0)

    page.clock.install()
    console.cable.restarts = 2
    console.cable.dropped = 10
    expect(page.locator("#restarted")).to_be_visible()
    page.clock.fast_forward(21_000)
    expect(bars).to_have_count(0)

    open_tab(page, "game")
    arm(page)
    page.evaluate("order('tune', { coil: 'chime', ms: '999' })")
    expect(page.locator("#refused")).to_be_visible()
    page.evaluate("order('tune', { coil: 'chime', ms: '5' })")
    assert page.locator("#refused").is_hidden()
    for view in ("game", "table"):
        page.go_back()
        expect(page.locator("section.shown")).to_have_id(view)
    console.until(lambda: orders(console, "disarm"))


def test_twelve_tabs_can_be_read_at_any_size(shared_console, visit):
    page = visit(shared_console, PHONE)
    views = [tab.get_attribute("data-tab") for tab in page.locator("[data-tab]").all()]
    page.evaluate("""() => {
      const nav = document.querySelector("nav");
      while (nav.children.length < 12) nav.append(make("button", "", "Another"));
    }""")
    for is_large in (False, True):
        if is_large:
            large_text(page)
        for width, height in ((360, 640), (640, 360)):
            page.set_viewport_size({"width": width, "height": height})
            tabs = page.locator("nav button")
            assert tabs.evaluate_all("(tabs) => tabs.every((tab) => tab.scrollWidth <= tab.clientWidth)")
            assert tabs.first.evaluate("(tab) => parseFloat(getComputedStyle(tab).fontSize)") >= 14 + 7 * is_large
            boxes = tabs.evaluate_all("(tabs) => tabs.map((tab) => tab.getBoundingClientRect().toJSON())")
            assert all(box["right"] <= width + 1 and box["bottom"] <= height + 1 for box in boxes)
            for one, other in combinations(boxes, 2):
                assert one["right"] <= other["left"] + 1 or one["bottom"] <= other["top"] + 1
            for view in set(views) - {"walk"}:
                open_tab(page, view)  # which checks that nothing sticks out sideways


def test_large_text_leaves_three_quarters_of_a_phone_to_the_view(shared_console, visit):
    page = visit(shared_console, "small phone")
    large_text(page)
    open_tab(page, "game")
    assert sum(page.locator(part).bounding_box()["height"] for part in ("header", "nav")) <= 640 / 4
    assert all(is_in_view(page.locator(part)) for part in ("#link", "#game-sound"))
    page.set_viewport_size({"width": 640, "height": 360})
    assert page.locator("header").bounding_box()["height"] <= 360 / 8


def test_the_tuning_buttons_stay_within_their_card(shared_console, visit):
    page = visit(shared_console, "small phone")
    open_tab(page, "coils")
    page.locator("#tuning summary").click()
    assert page.locator("#tuning .row").evaluate_all(
        "(rows) => rows.every((row) => row.scrollWidth <= row.clientWidth)"
    )


def test_a_double_tap_on_the_bench_moves_one_ball(shared_console, visit):
    page = visit(shared_console, "small phone")
    open_tab(page, "bench")
    page.evaluate("window.given = []; order = (action) => given.push(action); 0")
    for button in ("pick-up", "drain", "send-ball", "inject"):
        page.evaluate("(id) => [byId(id).click(), byId(id).click()]", button)
    assert page.evaluate("given") == ["move-ball"] * 3 + ["inject"]
