// Which keys are the page's, and which belong to the control that has the focus.

let focusIsByTab = false;
addEventListener("keydown", (event) => (focusIsByTab ||= event.key === "Tab"), true);
addEventListener("pointerdown", () => (focusIsByTab = false), true);

/** Takes a key for the page, unless it works a control that was reached with Tab. A click leaves no such claim. */
function takeKey(event) {
  const isControls = event.target.matches(event.code === "Space" ? "select, button" : "select");
  if (event.ctrlKey || event.metaKey || event.altKey || (isControls && focusIsByTab)) return false;
  if (isControls) event.target.blur();
  event.preventDefault();
  return true;
}
