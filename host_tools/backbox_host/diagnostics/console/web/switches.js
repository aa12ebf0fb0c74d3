// The switch grid, ranked by health, with a high tone as a switch goes active and a low one as it lets go.

function toneMaker() {
  let audio;
  let on = false;
  byId("sound").addEventListener("click", () => {
    audio ??= new AudioContext(); // a browser allows it only after a tap
    audio.resume();
    on = !on;
    byId("sound").setAttribute("aria-pressed", on);
    byId("sound").textContent = on ? "Tones on" : "Tones off";
  });
  return function tone(active, delayS) {
    if (!on) return;
    const startS = audio.currentTime + delayS;
    const wave = new OscillatorNode(audio, { type: "triangle", frequency: active ? 1320 : 660 });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.3, startS).exponentialRampToValueAtTime(0.001, startS + 0.09);
    wave.connect(volume).connect(audio.destination);
    wave.start(startS);
    wave.stop(startS + 0.1);
  };
}

/** What to clean, in a few lines. */
function cleaningAdvice() {
  const names = (rows) => rows.map(({ name }) => name).join(", ");
  const [worn, worse] = [wornSwitches(), rankedSwitches().filter((row) => row.worse)];
  const judged = rankedSwitches().filter(({ verdict }) => verdict !== "unsure").length;
  return [
    worn.length ? make("b", "bad", `Clean ${names(worn)}`) : make("b", "", judged ? "No worn switch found" : "No verdicts yet"),
    worse.length ? make("b", "doubtful", `Getting worse: ${names(worse)}`) : "",
    make("small", "", `${judged} of ${machine.switches.length} judged by their bounce, ${limitWords()}. ${facts.health.note}`),
  ];
}

function switchesView(onChosen) {
  const MOST_AT_ONCE = 8;
  const tone = toneMaker();
  const counts = machine.switches.map(() => make("span", "hits"));
  const verdicts = machine.switches.map(() => make("small", "verdict"));
  const cells = machine.switches.map(({ name, port }, index) => {
    const cell = make("button", "", name, make("small", "", port, counts[index]), verdicts[index]);
    cell.addEventListener("click", () => onChosen(index));
    return cell;
  });
  byId("grid").append(...cells);

  /** Those that give cause for worry come first, worst first. The rest keep their places, so that play moves none. */
  function drawHealth() {
    const ranked = rankedSwitches();
    for (const row of ranked) {
      const index = switchIndex(row.name);
      cells[index].dataset.concern = concern(row);
      setText(verdicts[index], row.movements && !row.fault ? `${verdictWords(row)}, ${row.bounce_ms}\u00a0ms` : verdictWords(row));
    }
    const worrying = ranked.filter(concern).map(({ name }) => cells[switchIndex(name)]);
    setChildren(byId("grid"), [...new Set([...worrying, ...cells])]);
    byId("to-clean").hidden = false;
    updated(byId("to-clean").firstChild, make("div", "", ...cleaningAdvice()));
  }

  return function update(news) {
    news.facts.active?.forEach((active, index) => cells[index].classList.toggle("active", active));
    for (const [, index, active] of news.changes) if (active) flash(cells[index]);
    news.changes.slice(-MOST_AT_ONCE).forEach(([, , active], place) => tone(active, place * 0.03));
    if (news.changes.length) {
      const [, index, active] = news.changes.at(-1);
      const moved = machine.switches[index];
      byId("latest").classList.toggle("active", active);
      byId("latest").replaceChildren(make("b", "", `${moved.name} ${active ? "on" : "off"}`), wiring(moved));
    }
    const { state } = facts;
    if (!state || !(news.facts.state || news.facts.health)) return;
    machine.switches.forEach(({ name }, index) => setText(counts[index], String(countOf(state.hits, name) || "")));
    if (facts.health) drawHealth();
  };
}
