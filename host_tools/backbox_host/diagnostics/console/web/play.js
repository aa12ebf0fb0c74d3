// The table: a map of a real machine's switches, or a simulator to play.

const heldControls = new Map(); // each with the keys and fingers that hold it
const latches = new Set(); // the holders that stay when the window loses the focus
const STRENGTHS = [100, 90, 80, 70, 65, 60, 55, 50, 40];

const STILL = { balls: {}, bats_deg: [], plates_turns: [] };
const WHO_PLAYS = {
  automatic: "The automatic player is playing. Any control takes over.",
  person: "You have the controls.",
  nobody: "Nobody is playing.",
};

function tableView() {
  const views = ["table", "outputs", "game"].map((id) => [byId(id), frameViewer(byId(id))]);
  if (machine.simulator) addControls();
  let dmd; // the latest to have been unpacked
  let unpacking = Promise.resolve(); // one at a time, so that they stay in order
  return function update(news) {
    const packed = news.facts.dmd;
    if (packed) unpacking = unpacking.then(async () => (dmd = await unpackRows(packed)));
    if (byId("dmd-lacks")) showText("dmd-lacks", facts.dmd_lacks);
    if (!facts.state || "restarts" in news.facts) letGoOfAll(); // the console lets go then too
    showText("player", WHO_PLAYS[facts.state?.player]);
    const frame = { ...(facts.frame ?? boardFrame(news)), dmd };
    for (const [view, show] of views) if (view.offsetParent) show(view.id === "table" ? frame : { ...frame, ...STILL });
  };
}

/** As much of a frame as a real board can tell. Of a reel, that is only whether it is at zero. */
function boardFrame(news) {
  const touched = new Set(news.changes.map(([, index]) => index)); // so that the briefest hit shows
  const switches = machine.switches.filter((_, index) => facts.active?.[index] || touched.has(index)).map(({ name }) => name);
  const { coils_on: coils = [], lines = [], segments = {}, reels_at_zero: rows = {} } = facts.state ?? {};
  const reels = Object.entries(rows).map(([name, row]) => [name, row.map((atZero) => (atZero ? "0" : "?")).join("")]);
  return { ...STILL, switches, coils, lines, segments, reels: Object.fromEntries(reels), lights: {} };
}

/** Whether any control that is held has this switch. */
const isHeld = (name) => [...heldControls.keys()].some(({ switches }) => switches.includes(name));

function hold(control, holder, latched = false) {
  if (!heldControls.has(control)) {
    heldControls.set(control, new Set());
    showHeld(control, true);
    control.act?.();
    for (const name of control.switches) order("press", { switch: name });
  }
  heldControls.get(control).add(holder);
  if (latched) latches.add(holder);
}

function letGo(holder) {
  latches.delete(holder);
  for (const [control, holders] of heldControls) {
    if (!holders.delete(holder) || holders.size) continue;
    heldControls.delete(control);
    showHeld(control, false);
    for (const name of control.switches) if (!isHeld(name)) order("release", { switch: name });
  }
}

function letGoOfAll(but = new Set()) {
  for (const holder of [...heldControls.values()].flatMap((holders) => [...holders])) if (!but.has(holder)) letGo(holder);
}

function showHeld({ button }, held) {
  button.classList.toggle("held", held);
  button.setAttribute("aria-pressed", held);
}

function plunge() {
  const percent = byId("strength").value;
  order(percent === "100" ? "plunge" : "plunge-softly", { percent });
}

function addControls() {
  const plunger = { label: "Plunge", switches: [], keys: ["ArrowDown", "Space"], hint: "↓", act: plunge };
  const isRight = ({ label }) => label === "Right";
  const controls = [...machine.controls.filter((control) => !isRight(control)), plunger, ...machine.controls.filter(isRight)];
  const strength = make("select", "", ...STRENGTHS.map((percent) => new Option(`${percent}%`, percent)));
  Object.assign(strength, { id: "strength", ariaLabel: "Strength of the plunge", title: "Strength of the plunge (↑)" });

  for (const control of controls) {
    const kind = ["Left", "Right"].includes(control.label) ? "flipper" : "";
    control.button = make("button", control === plunger ? "" : `${kind} ${control.label.toLowerCase()}`, control.label, make("small", "", control.hint));
    control.button.tabIndex = -1;
    control.button.addEventListener("pointerdown", (event) => hold(control, event.pointerId));
    control.button.addEventListener("mousedown", (event) => event.preventDefault()); // so that it takes no focus
    control.button.addEventListener("contextmenu", (event) => event.preventDefault());
  }
  byId("controls").append(...controls.map((control) => (control === plunger ? make("div", "plunge", control.button, strength) : control.button)));
  byId("controls").hidden = false;

  addEventListener("keydown", (event) => {
    const control = controls.find(({ keys }) => keys.includes(event.code));
    if (control && takeKey(event) && !event.repeat) hold(control, event.code);
    if (event.code === "ArrowUp" && strength.offsetParent && takeKey(event)) {
      strength.selectedIndex = (strength.selectedIndex + 1) % strength.length;
    }
  });
  addEventListener("keyup", (event) => letGo(event.code));
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, (event) => letGo(event.pointerId));
  addEventListener("blur", () => letGoOfAll(latches));
  document.addEventListener("visibilitychange", () => letGoOfAll());
}
