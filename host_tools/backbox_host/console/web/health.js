// Faults and hit counts.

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

  return function update({ facts: { state } }) {
    if (!state) return;
    const hits = machine.switches.map(({ name }) => [
      name,
      [state.hits, state.lifetime_hits].map((counts) => countOf(counts, name).toLocaleString()).join(" / "),
    ]);
    showText("fault-count", state.faults.length && String(state.faults.length));
    fill("faults", state.faults, faultRow, "None.", ({ code, device }) => `${code} ${device}`);
    showText("last-shutdown", state.last_shutdown && `The last shutdown: ${words(state.last_shutdown)}`);
    fill("hits", hits, figure, "No switches.");
  };
}
