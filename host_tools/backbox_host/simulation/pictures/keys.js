// Which keys are the page's, and which belong to the control that has the focus.

let focusIsByTab = false;
addEventListener("keydown", (event) => (focusIsByTab ||= event.key === "Tab"), true);
addEventListener("pointerdown", () => (focusIsByTab = false), true);

/** Takes a key for the page, unless it is typed in a field or a dialog, or works a control that was reached with Tab. */
function takeKey(event) {
  if (event.target.matches(":read-write, dialog, dialog *")) return false;
  const isControls = event.target.matches(event.code === "Space" ? "select, button, summary" : "select");
  if (event.ctrlKey || event.metaKey || event.altKey || (isControls && focusIsByTab)) return false;
  if (isControls) event.target.blur();
  event.preventDefault();
  return true;
}
