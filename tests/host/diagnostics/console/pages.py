"""Steps that the browser tests share."""

from playwright.sync_api import expect

expect.set_options(timeout=15_000)


def open_tab(page, name):
    page.locator(f'[data-tab="{name}"]').click()
    fits = page.evaluate("[document.body, byId(shownView)].every((part) => part.scrollWidth <= part.clientWidth)")
    assert fits, f"{name} sticks out sideways at {page.viewport_size}"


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


def double_tap(page, button, once_gone):
    """The second tap comes at the same place, as soon as the first has taken the text `once_gone` off the page."""
    expect(button).to_be_enabled()
    button.scroll_into_view_if_needed()
    button.evaluate(_DOUBLE_TAP, once_gone)


def large_text(page):
    page.evaluate("document.documentElement.style.fontSize = '200%'")


_DOUBLE_TAP = """async (button, text) => {
  const { x, y, width, height } = button.getBoundingClientRect();
  const tap = { bubbles: true, cancelable: true, detail: 1, clientX: x + width / 2, clientY: y + height / 2 };
  const click = () => document.elementFromPoint(tap.clientX, tap.clientY).dispatchEvent(new MouseEvent("click", tap));
  if (!document.body.innerText.includes(text)) throw new Error(`${text} is not on the page`);
  await new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`${text} stayed on the page`)), 15_000);
    const watcher = new MutationObserver(() => {
      if (document.body.innerText.includes(text)) return;
      watcher.disconnect();
      resolve(click());
    });
    watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
    click();
  });
  await lastOrder;
}"""
