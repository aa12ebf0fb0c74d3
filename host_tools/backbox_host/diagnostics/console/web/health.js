// Faults, the switches by their health, and hit counts.

function healthView() {
  const words = (name) => name.replaceAll("_", " ");
  const figure = ([name, value]) => make("li", "", make("span", "", name), make("b", "", value));

  function faultRow({ code, device, time_ms, count, message }) {
    const part = [...machine.switches, ...machine.coils].find(({ name }) => name === device);
    const clear = make("button", "", "Clear");
    clear.addEventListener("click", () => order("clear", { code, device }));
    const seconds = Math.floor(time_ms / 1000);
    const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const when = time_ms ? `${clock} after the console started` : "Before the console started";
    const detail = make("small", "", count > 1 ? `${when}, ${count} times` : when);
    return make("li", "fault row", make("div", "", make("b", "", words(code)), make("p", "", message), part ? wiring(part) : "", detail), clear);
  }

  function wornRow(row) {
    const cleaned = make("button", "", "Cleaned");
    cleaned.addEventListener("click", () => order("cleaned", { switch: row.name }));
    const advice = make("p", "", `Clean ${row.name} with card, and tighten its blades. If it stays worn, replace it.`);
    const about = make("div", "", make("b", "", "worn contact"), advice, wiring(machine.switches[switchIndex(row.name)]));
    about.append(make("small", "", healthFigures(row)));
    return make("li", "fault row", about, cleaned);
  }

  function rankedRow(row) {
    const top = make("div", "", make("span", "", row.name), make("b", concern(row), verdictWords(row)));
    return make("li", "", top, make("small", "", healthFigures(row)));
  }

  return function update(news) {
    const { state } = facts;
    if (!state || !(news.facts.state || news.facts.health)) return;
    const hits = machine.switches.map(({ name }) => [
      name,
      [state.hits, state.lifetime_hits].map((counts) => countOf(counts, name).toLocaleString()).join(" / "),
    ]);
    // In the machine file's order, so that no button moves as their figures change.
    const worn = wornSwitches().sort((a, b) => switchIndex(a.name) - switchIndex(b.name));
    const troubles = [...state.faults, ...worn];
    showText("fault-count", troubles.length && String(troubles.length));
    fill("faults", troubles, (each) => (each.code ? faultRow : wornRow)(each), "None.", (each) => each.name ?? `${each.code} ${each.device}`);
    showText("last-shutdown", state.last_shutdown && `The last shutdown: ${words(state.last_shutdown)}`);
    showText("health-note", facts.health?.note);
    fill("ranking", rankedSwitches(), rankedRow, "None is known.", ({ name }) => name);
    fill("hits", hits, figure, "No switches.");
  };
}
