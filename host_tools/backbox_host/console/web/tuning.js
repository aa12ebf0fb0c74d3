// Tuning a coil's pulse. The page shows what the board says that it has, never what was asked for.

function tuningView() {
  const coils = machine.coils.filter((coil) => coil.tuning);
  const [choice, field] = [byId("tuned-coil"), byId("tuned-ms")];
  const chosen = () => coils[choice.selectedIndex];
  const pulseOf = (coil) => countOf(facts.state?.tuned ?? {}, coil.name) || coil.tuning.pulse_ms;
  let asked = null; // so that quick taps add up before the board's answer is back
  let drawn;

  async function tune(ms) {
    const mine = (asked = { ms, ticks: Infinity });
    if (await order("tune", { coil: chosen().name, ms: String(ms) })) mine.ticks = 2;
    else asked = null;
    drawn = null;
  }

  function step(ms) {
    const from = typeof asked?.ms === "number" ? asked.ms : pulseOf(chosen());
    tune(Math.max(0.5, Math.min(chosen().tuning.max_pulse_ms, from + ms)));
  }

  choice.append(...coils.map(({ name }) => make("option", "", name)));
  choice.addEventListener("change", () => (asked = null));
  field.addEventListener("change", () => (field.value ? tune(Number(field.value)) : (drawn = null)));
  byId("shorter").addEventListener("click", () => step(-1));
  byId("longer").addEventListener("click", () => step(1));
  byId("untune").addEventListener("click", () => tune(""));
  byId("try-tuned").addEventListener("click", async ({ target }) => (await order("pulse", { coil: chosen().name })) && flash(target));
  byId("tuning").hidden = !coils.length;

  return function update(news) {
    if (!coils.length || !facts.state) return;
    if (news.facts.state && asked && !--asked.ticks) asked = null;
    const { pulse_ms: stated, max_pulse_ms: most } = chosen().tuning;
    const [ms, lines] = [pulseOf(chosen()), facts.tuned_lines ?? []];
    if (drawn !== `${chosen().name} ${ms}`) [drawn, field.value, field.max] = [`${chosen().name} ${ms}`, ms, most];
    byId("shorter").disabled = ms <= 0.5;
    byId("longer").disabled = ms >= most;
    byId("untune").disabled = ms === stated;
    byId("try-tuned").disabled = !isArmed();
    const limit = ms >= most ? "For more, raise its max_pulse_ms there." : `The limit is ${most} ms.`;
    setText(byId("tuning-limit"), `The machine file says ${stated} ms. ${limit}`);
    const kept = machine.saves ? "The board saves these." : "With no [game], these last until power-off.";
    showText("tuned-kept", lines.length && `${kept} For the machine file's [coils]:`);
    showText("tuned-lines", lines.join("\n"));
  };
}
