"""Steps that the browser tests share."""

from playwright.sync_api import expect

expect.set_options(timeout=15_000)


def open_tab(page, name):
    page.locator(f'[data-tab="{name}"]').click()
    assert page.evaluate("[document.body, byId(shownView)].every((part) => part.scrollWidth <= part.clientWidth)")


def arm(page):
    open_tab(page, "coils")
    page.locator("#arm").click()
    expect(page.locator("#arm")).to_have_text("Disarm")
    return page.evaluate("pageId")


def tap_key(console, page, key, switch):
    page.keyboard.down(key)
    console.until(lambda: console.is_active(switch))
    page.keyboard.up(key)
    console.until(lambda: not console.is_active(switch))
