from playwright.sync_api import expect

from host.diagnostics.console.pages import open_tab
from support.on_a_route import MARKUP, priced_classic


def test_an_operator_reads_changes_and_clears_on_a_small_phone(start_console, visit, tmp_path):
    console = start_console(simulated=priced_classic(tmp_path))
    page, data = visit(console, "small phone"), console.simulation.run.machine.game.saved.data
    yes, answer = page.locator("#ask-yes"), page.locator("#ask-answer")

    def confirm(button, said):
        button.dblclick()
        expect(answer).to_contain_text(said)
        page.locator("#ask-close").click()

    console.order("press", switch="left_coin")
    console.until(lambda: data["credits"] == 2)
    open_tab(page, "operator")
    earnings = page.locator("#audit-rows tr").first.locator("td")
    expect(earnings).to_have_text(["$1.00", "$1.00"])
    expect(page.locator("#audit-rows")).to_contain_text(MARKUP)
    assert page.evaluate("[...document.querySelectorAll('nav button')].every((b) => b.scrollWidth <= b.clientWidth)")

    page.locator('[data-book="setting-list"]').click()
    price = page.locator("#setting-list button", has_text="Price 1").first
    price.click()
    page.locator("#ask-number").fill("0.3")
    yes.click()
    expect(answer).to_contain_text("in steps of $0.25")
    page.locator("#ask-number").fill("")
    page.locator("#ask-number").press_sequentially("1.5")  # which are also the simulator's start and coin keys
    confirm(yes, "The board now has $1.50.")
    expect(price).to_contain_text("The machine file says $0.50")
    assert (data["settings"], data["credits"], data["audits"]["coins"]) == ({"price_1": 150}, 2, 1)
    price.click()
    confirm(page.locator("#ask-reset"), "$0.50")
    page.locator("#setting-list button", has_text=MARKUP).click()
    page.locator("#ask-number").fill("20")
    confirm(yes, "20")
    page.locator("#setting-list button", has_text="Tournament").click()
    page.locator("#ask-choice").select_option(label="ON")
    confirm(yes, "ON")
    assert data["settings"] == {MARKUP: 20, "tournament": 1}

    page.locator('[data-book="actions"]').click()
    data["high_scores"].append(["ABC", 100])
    page.locator("#action-list button", has_text="Clear credits").click()
    assert page.evaluate("byId('ask-close').click(), byId('action-list').children[1].click(), byId('ask-yes').disabled")
    page.locator("#ask-close").click()
    page.locator("#action-list button", has_text="service credit").click()
    confirm(yes, "CREDITS 3")
    assert data["credits"] == 3
    for label in ("Clear credits", "Clear audits", "Clear high scores", "factory settings"):
        page.locator("#action-list button", has_text=label).click()
        confirm(yes, "done")
    assert (data["credits"], data["high_scores"], data["settings"]) == (0, [], {})
    expect(page.locator("#credits")).to_have_text("CREDITS 0")
    expect(earnings).to_have_text(["$0.00", "$1.00"])
