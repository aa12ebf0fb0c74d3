// Tests of lights, sounds, displays and reels. The board says which one is on; the page never assumes it.

function outputsWords() {
  const { state } = facts;
  if (!state) return armingWords();
  if (state?.player === "automatic") return "A test ends the automatic player's turn.";
  if (state?.ball) return "A game is on. Outputs can be tested between games.";
  if (!machine.outputs.some(({ needs_arming }) => needs_arming)) return "Tap one to test it. Leaving this view ends the test.";
  return isArmed() || state?.blocked ? armingWords() : "Tap one to test it. Those that are grey need arming.";
}

/** Make it before `tableView`, which lights the lamps on its buttons. */
function outputsView() {
  if (!machine.outputs.length) return () => {};
  const buttons = machine.outputs.map((output) => {
    const { of, name, detail } = output;
    const button = make("button", output.needs_arming ? "live" : "", make("span", "state"), name, make("small", "", detail));
    if (of === "light" && machine.simulator) {
      button.dataset.light = name;
      button.firstChild.after(svg("svg", { viewBox: "-5 -5 10 10" }, svg("circle", { r: 4, class: "lamp" })));
    }
    button.addEventListener("click", () => (output.zero_switch ? firePulse(name, button) : order("test", { of, name })));
    byId(`${of}-tests`).append(button);
    return button;
  });
  byId("end-test").addEventListener("click", () => order("end-test"));
  addArming("arm-outputs");
  byId("arm-outputs").hidden = !machine.outputs.some(({ needs_arming }) => needs_arming);

  return function update() {
    const { state } = facts;
    machine.outputs.forEach(({ of, name, needs_arming: needsArming, zero_switch: zeroSwitch }, at) => {
      const isOn = state?.test?.of === of && state.test.name === name;
      const disabled = (needsArming && !isArmed()) || !state;
      if (buttons[at].disabled !== disabled) buttons[at].disabled = disabled;
      buttons[at].classList.toggle("on", isOn);
      const atZero = state?.active.includes(zeroSwitch) ? "at zero" : "not at zero";
      setText(buttons[at].firstChild, zeroSwitch && state ? atZero : isOn ? "on" : "");
    });
    byId("end-test").disabled = !state?.test;
    showArming("arm-outputs");
    setText(byId("testing"), outputsWords());
  };
}
