// A double tap acts once, wherever the first tap changes what lies under the finger.
// Give such a button, or what holds it, the attribute data-once. A list from `fill` has it already.

const DOUBLE_TAP_MS = 600;
const FINGER_PX = 24;
const resting = new Map(); // each element that takes no tap for now, with the latest reason for that

/** Makes `element` take no tap until a moment after `until`. Nor does whatever comes to lie under `tap`. */
async function rest(element, until, tap) {
  const reason = { tap: tap ?? resting.get(element)?.tap };
  resting.set(element, reason);
  element.setAttribute("aria-disabled", true);
  await until;
  await pause(DOUBLE_TAP_MS);
  if (resting.get(element) !== reason) return;
  resting.delete(element);
  element.removeAttribute("aria-disabled");
}

function isSecondTap({ target, detail, clientX, clientY }) {
  const isNear = (tap) => detail && tap?.detail && Math.hypot(tap.clientX - clientX, tap.clientY - clientY) < FINGER_PX;
  return [...resting].some(([element, { tap }]) => element.contains(target) || isNear(tap));
}

addEventListener("click", (event) => {
  if (isSecondTap(event)) {
    event.preventDefault();
    return event.stopImmediatePropagation();
  }
  const once = event.target.closest("button")?.closest("[data-once]");
  if (once) rest(once, pause(0).then(() => lastOrder), event); // by then the tap has given its order
}, true);

// A key that is held down works a button once.
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), true);
