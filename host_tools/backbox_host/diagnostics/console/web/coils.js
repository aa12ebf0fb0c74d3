// Coil tests. The server says whether this page is armed; the page never assumes it.

const isArmed = () => facts.armed_by === pageId;

const typedPulses = new Map(); // for a coil, whether the board took the pulse that was last asked for, or a promise of that

/** Fires nothing while the pulse that was typed for the coil is not the one that it would get. */
async function firePulse(coil, button) {
  byId("tuned-ms").blur(); // which sends what is in it: on some phones a tap on a button does not
  if (!(await (typedPulses.get(coil) ?? true))) refuse(`${coil} was not fired, since its new pulse was refused. Change that, or Reset it.`);
  else if (await order("pulse", { coil })) flash(button);
}

function armingWords() {
  if (!facts.state) return "Not known. Keep hands clear until the link is back.";
  if (facts.state?.walking) return "A walk is on. Arming ends it, and the coils come back.";
  if (facts.state?.blocked) return `The ${facts.state.why_blocked}.`;
  if (isArmed()) return "Armed. Keep hands clear: a tap fires the coil.";
  if (facts.state?.player === "automatic") return "Arming ends the automatic player's turn.";
  if (facts.state?.ball) return "A game is on. Coils can be tested between games.";
  if (facts.armed_by && facts.armed_by !== pageId) return "Another page is armed. Arming here takes over.";
  return "Arm to test coils. Leaving this view disarms.";
}

function addArming(buttonId) {
  byId(buttonId).addEventListener("click", async () => {
    if (isArmed()) return order("disarm");
    if (!facts.state?.walking || (await order("end-walk"))) order("arm");
  });
}

function showArming(buttonId) {
  byId(buttonId).setAttribute("aria-pressed", isArmed());
  setText(byId(buttonId), isArmed() ? "Disarm" : "Arm");
}

function coilsView() {
  const buttons = machine.coils.map((coil) => {
    const button = make("button", "", make("span", "pulse", coil.test), coil.name, wiring(coil));
    button.disabled = true;
    button.addEventListener("click", () => firePulse(coil.name, button));
    return button;
  });
  byId("coil-list").append(...buttons);
  const positions = machine.mechanisms.map(({ name, coils }) => {
    const position = make("b");
    const own = buttons.filter((_, at) => coils.includes(machine.coils[at].name));
    byId("mechanisms").append(make("li", "", make("p", "row", make("span", "", name), position), ...own));
    return position;
  });
  addArming("arm");

  return function update() {
    const armed = isArmed();
    for (const button of buttons) if (button.disabled === armed) button.disabled = !armed;
    machine.coils.forEach(({ name, test }, at) => {
      const tuned = test.endsWith(" ms") && countOf(facts.state?.tuned ?? {}, name);
      setText(buttons[at].firstChild, facts.state?.coils_on.includes(name) ? "on" : tuned ? `${tuned} ms, tuned` : test);
    });
    machine.mechanisms.forEach(({ name }, at) => {
      setText(positions[at], facts.state ? (facts.state.positions[name] ?? "not yet known") : "not known");
    });
    showArming("arm");
    setText(byId("arming"), armingWords());
  };
}
