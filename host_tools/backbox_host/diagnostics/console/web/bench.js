// A simulator as a bench: any switch, the balls, injected faults, and how each save under --watch went.

function benchView() {
  const parts = [...document.querySelectorAll("#bench [data-part]")];
  function showPart(chosen) {
    for (const button of parts) {
      button.setAttribute("aria-pressed", button === chosen);
      byId(button.dataset.part).classList.toggle("shown", button === chosen);
    }
  }
  for (const button of parts) button.addEventListener("click", () => showPart(button));
  new ResizeObserver(() => {
    if (parts[0].offsetParent && !parts.find(isPressed).offsetParent) showPart(parts[0]); // the events have moved aside
  }).observe(byId("bench"));
  showPart(parts[0]);

  const views = [benchSwitches(), benchBalls(), benchFaults(), eventsView(), savesView()];
  return (news) => facts.bench && views.forEach((view) => view(news));
}

const isPressed = (button) => button.getAttribute("aria-pressed") === "true";
const matches = (name, field) => name.toLowerCase().includes(field.value.trim().toLowerCase());
const setOptions = (select, names) => select.replaceChildren(...names.map((name) => new Option(name, name)));

function makeToggle(button, changed) {
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", !isPressed(button));
    changed();
  });
}

function benchSwitches() {
  const LATCH = "latch";
  const [finder, latch] = [byId("find-switch"), byId("latch")];
  const rows = machine.bench.switches.map(({ name, key }) => {
    const hint = (key ?? machine.controls.find(({ switches }) => switches.includes(name)))?.hint;
    const button = make("button", "", name, hint ? make("kbd", "", hint) : "");
    const control = { switches: [name], button };
    const holder = `${LATCH} ${name}`;
    button.dataset.name = name;
    button.addEventListener("click", () => {
      if (!isPressed(latch)) order("tap", { switch: name });
      else if (heldControls.get(control)?.has(holder)) letGo(holder);
      else hold(control, holder, true);
    });
    return { name, key, button, control, holder, index: machine.switches.findIndex((each) => each.name === name) };
  });
  byId("bench-switches").append(...rows.map(({ button }) => button));
  makeToggle(latch, () => rows.forEach(({ holder }) => letGo(holder)));

  finder.addEventListener("input", () => rows.forEach(({ name, button }) => (button.hidden = !matches(name, finder))));
  finder.addEventListener("keydown", ({ key, repeat }) => {
    const found = rows.find(({ name }) => name === finder.value.trim()) ?? rows.find(({ button }) => !button.hidden);
    if (key === "Enter" && !repeat && finder.value.trim()) found?.button.click();
  });
  addEventListener("keydown", (event) => {
    const row = rows.find(({ key }) => key?.code === event.code && key.shift === event.shiftKey);
    if (row && shownView === "bench" && takeKey(event) && !event.repeat) hold(row.control, event.code);
  });

  return function update(news) {
    const touched = new Set(news.changes.map(([, index]) => index));
    for (const { button, index } of rows) {
      button.classList.toggle("active", Boolean(facts.state && facts.active[index]));
      if (touched.has(index)) flash(button);
    }
  };
}

function benchBalls() {
  const move = (id, to) => byId(id)?.addEventListener("click", () => order("move-ball", { to: to() }));
  move("pick-up", () => "hand");
  move("put-down", () => "playfield");
  move("drain", () => "drain");
  move("send-ball", () => `device:${byId("holder").value}`);
  byId("bench-plunge").addEventListener("click", plunge);
  if (byId("holder")) setOptions(byId("holder"), machine.bench.holders);

  return function update() {
    const balls = facts.bench.in_hand;
    byId("put-down").disabled = !balls;
    setText(byId("in-hand"), balls ? `${balls} ball${balls === 1 ? " is" : "s are"} in your hand.` : "Pick the ball up, and it hits nothing by itself.");
  };
}

function benchFaults() {
  const [kind, device, coil] = ["fault-kind", "fault-device", "fault-coil"].map(byId);
  const chosen = () => machine.bench.faults[kind.selectedIndex];
  const describe = () => setText(byId("fault-summary"), `${device.value} ${chosen().summary}.`);
  function offerDevices() {
    const before = device.value;
    setOptions(device, chosen().devices);
    if (chosen().devices.includes(before)) device.value = before;
    setOptions(coil, chosen().coils);
    coil.hidden = !coil.length;
    describe();
  }
  setOptions(kind, machine.bench.faults.map((row) => row.kind));
  kind.addEventListener("change", offerDevices);
  device.addEventListener("change", describe);
  offerDevices();
  byId("inject").addEventListener("click", () => order("inject", { fault: [kind.value, device.value, coil.value].filter(Boolean).join(":") }));

  function row({ name, due_s: dueS }) {
    const mend = make("button", "", "Mend");
    mend.addEventListener("click", () => order("mend", { fault: name }));
    return make("li", "row", make("div", "", name, make("small", "", dueS ? `Begins ${dueS} s after power-on` : "")), mend);
  }
  return () => fill("injected", facts.bench.faults, row, "None.", ({ name }) => name);
}

function savesView() {
  const KEY = "reloads"; // kept, since the page is loaded afresh for a changed machine file
  return function update() {
    const { reloads, refused_saves: refusals, save_error: error } = facts.bench;
    warn("save-error", error && `Not reloaded. ${error}`, `${reloads} ${refusals}`);
    if (error) warn("reloaded", "");
    else if (reloads > Number(sessionStorage.getItem(KEY) ?? reloads)) {
      for (const outdated of ["restarted", "refused"]) warn(outdated, "");
      mention("reloaded", "Reloaded. The machine has started afresh.", reloads);
    }
    if (sessionStorage.getItem(KEY) !== String(reloads)) sessionStorage.setItem(KEY, reloads);
  };
}
