// The bars at the top. A warning can be dismissed, and comes back only when there is more to say.

const dismissed = new Map();

/** `occasion` tells one warning from the next, where their words may be the same. */
function warn(id, text, occasion = text) {
  const bar = byId(id);
  if (!bar.firstChild) {
    const close = make("button", "", "\u2715");
    close.setAttribute("aria-label", "Dismiss");
    close.addEventListener("click", () => {
      dismissed.set(id, bar.dataset.occasion);
      bar.hidden = true;
    });
    bar.append(make("span"), close);
  }
  bar.dataset.occasion = occasion;
  bar.hidden = !text || dismissed.get(id) === bar.dataset.occasion;
  setText(bar.firstChild, text || "");
}
