// The tabs, and the start.

const wide = matchMedia("(min-width: 900px) and (min-height: 500px)"); // the table is then always in view, and has no tab
const FIRING_VIEWS = ["coils", "outputs"];
let shownView;

function showView(name) {
  if (FIRING_VIEWS.includes(shownView) && name !== shownView) order("disarm");
  if (shownView === "outputs" && name !== shownView) order("end-test");
  if (name !== shownView) warn("refused", "");
  shownView = name;
  for (const view of document.querySelectorAll("[data-view]")) view.classList.toggle("shown", view.id === name);
  for (const tab of document.querySelectorAll("[data-tab]")) tab.setAttribute("aria-current", tab.dataset.tab === name);
}

/** Each view has its own address, for a reload and for the browser's Back. */
function goTo(name) {
  if (name !== shownView) history.pushState(null, "", `#${name}`);
  showView(name);
}

function showAddressedView() {
  const tab = [...document.querySelectorAll("[data-tab]")].find((tab) => `#${tab.dataset.tab}` === location.hash && tab.offsetParent);
  showView(tab?.dataset.tab ?? (machine.simulator && !wide.matches ? "table" : "switches"));
}

function probeSwitch(index) {
  byId("probe").value = index;
  goTo("scope");
}

for (const tab of document.querySelectorAll("[data-tab]")) tab.addEventListener("click", () => goTo(tab.dataset.tab));
wide.addEventListener("change", () => shownView === "table" && showView("switches"));
addEventListener("popstate", showAddressedView);
showAddressedView();
keepAlive(() => (isArmed() && shownView === "coils") || shownView === "outputs" || heldControls.size > 0);
const sensingViews = machine.sensing ? [selfTestView(), currentPlotView()] : [];
const benchViews = machine.simulator ? [benchView()] : [];
const operatorViews = machine.saves ? [operatorView()] : [];
follow([alertsView(), outputsView(), tableView(), switchesView(probeSwitch), scopeView(), walkView(), coilsView(), tuningView(), ...sensingViews, ...operatorViews, ...benchViews, soundsView(), gameView(), healthView()]);
