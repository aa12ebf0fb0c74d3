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


def is_in_view(locator):
    return locator.evaluate(
        """(part) => { const box = part.getBoundingClientRect();
          const view = part.closest("section")?.getBoundingClientRect() ?? {top: 0, bottom: innerHeight};
          return box.top >= view.top && box.bottom <= view.bottom && box.right <= innerWidth && box.height > 0; }"""
    )


def press(console, *switches, times=1):
    """Works each switch firmly and slowly, by the simulator's clock. Returns once the console has seen it all."""
    stage, over = console.simulation.world.stage, []
    moves = [switch for switch in switches for _ in range(2 * times)]

    def move():
        if moves:
            stage.set_switch(moves[0], moves.pop(0) not in stage.active)
            stage.later(50, move)
        else:
            over.append(console.facts()["now_us"])

    stage.later(0, move)
    console.until(lambda: over and console.facts()["now_us"] > over[0] + 100_000)
