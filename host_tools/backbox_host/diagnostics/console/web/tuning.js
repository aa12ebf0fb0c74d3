// Tuning a coil's pulse. The field shows what the board says that it has, or else is marked as refused.

function tuningView() {
  const coils = machine.coils.filter((coil) => coil.tuning);
  const [choice, field] = [byId("tuned-coil"), byId("tuned-ms")];
  const chosen = () => coils[choice.selectedIndex];
  const pulseOf = (coil) => countOf(facts.state?.tuned ?? {}, coil.name) || coil.tuning.pulse_ms;
  let asked = null; // so that quick taps add up before the board's answer is back
  let isRefused = false;
  let isTyping = false; // and then no news may change the field
  let drawn;

  /** With "", it goes back to the machine file's pulse. Null is what was typed and is no number. */
  async function tune(ms) {
    isTyping = false;
    const mine = (asked = { ms, ticks: Infinity });
    if (ms === null) refuse("That is no pulse. Give its milliseconds, such as 22.5.");
    const taken = ms !== null && order("tune", { coil: chosen().name, ms: String(ms) });
    typedPulses.set(chosen().name, taken);
    const isTaken = await taken;
    if (asked !== mine) return;
    isRefused = !isTaken;
    if (isTaken) mine.ticks = 2;
    else asked = null;
    drawn = null;
  }

  function draw() {
    const ms = pulseOf(chosen());
    const wanted = `${chosen().name} ${ms}`;
    if (drawn !== wanted && !isRefused && !isTyping) [drawn, field.value, field.max] = [wanted, ms, chosen().tuning.max_pulse_ms];
  }

  function step(ms) {
    const from = typeof asked?.ms === "number" ? asked.ms : pulseOf(chosen());
    tune(Math.max(0.5, Math.min(chosen().tuning.max_pulse_ms, from + ms)));
  }

  choice.append(...coils.map(({ name }) => make("option", "", name)));
  choice.addEventListener("change", () => {
    [asked, isRefused, isTyping] = [null, false, false];
    typedPulses.clear();
    draw(); // at once: later it would undo a selection in the field
  });
  field.addEventListener("input", () => (isTyping = true));
  field.addEventListener("blur", () => (isTyping = false));
  field.addEventListener("change", () => tune(field.value ? Number(field.value) : null));
  byId("shorter").addEventListener("click", () => step(-1));
  byId("longer").addEventListener("click", () => step(1));
  byId("untune").addEventListener("click", () => tune(""));
  byId("try-tuned").addEventListener("click", ({ target }) => firePulse(chosen().name, target));
  byId("tuning").hidden = !coils.length;

  return function update(news) {
    byId("try-tuned").disabled = !isArmed() || isRefused;
    if (!coils.length || !facts.state) return;
    if (news.facts.state && asked && !--asked.ticks) asked = null;
    const { pulse_ms: stated, max_pulse_ms: most } = chosen().tuning;
    const [ms, lines] = [pulseOf(chosen()), facts.tuned_lines ?? []];
    draw();
    field.ariaInvalid = isRefused;
    byId("shorter").disabled = ms <= 0.5;
    byId("longer").disabled = ms >= most;
    byId("untune").disabled = ms === stated && !isRefused;
    const limit = ms >= most ? "For more, raise its max_pulse_ms there." : `The limit is ${most} ms.`;
    setText(byId("tuning-limit"), `${isRefused ? `Not taken: it is still ${ms} ms. ` : ""}The machine file says ${stated} ms. ${limit}`);
    const kept = machine.simulator ? "This simulator keeps these. For a board, put them in" : "The board saves these. For";
    showText("tuned-kept", lines.length && `${kept} the machine file's [coils]:`);
    showText("tuned-lines", lines.join("\n"));
  };
}
