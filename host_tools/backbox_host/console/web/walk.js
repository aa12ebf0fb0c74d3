// The walk: a list of switches, which the console ticks off by the board's counts. The coils are off while it is on.

function stayAwakeWhile(isWanted) {
  let lock;
  let asking = false;
  return async function update() {
    if (!isWanted()) return lock?.released === false && lock.release();
    if (asking || document.hidden || !navigator.wakeLock || lock?.released === false) return;
    asking = true;
    lock = await navigator.wakeLock.request("screen").catch(() => undefined); // a browser may refuse
    setTimeout(() => (asking = false), 1000);
  };
}

function walkView() {
  const reasons = machine.switches.map(() => make("small", "why"));
  const rows = machine.switches.map((each, index) => make("li", "", each.name, wiring(each), reasons[index]));
  const isOn = () => Boolean(facts.state?.walking);
  const gameIsOn = () => Boolean(facts.state?.ball) && facts.state.player !== "automatic";
  const nextIndex = () => facts.walk.findIndex(([mark]) => !mark);
  const stayAwake = stayAwakeWhile(isOn);
  byId("walk-list").append(...rows);

  function verdict() {
    const marked = (wanted) => machine.switches.flatMap(({ name }, index) => {
      const [mark, why] = facts.walk[index];
      return mark === wanted ? [why ? `${name} (${why})` : name] : [];
    });
    const groups = [["suspect", marked("suspect")], ["skipped", marked("skipped")]].filter(([, names]) => names.length);
    const headline = groups.map(([word, names]) => `${names.length} ${word}`).join(", ") || "Every switch was seen to close";
    return [make("b", "", headline), ...groups.map(([word, names]) => make("small", "", `${word}: ${names.join(", ")}`))];
  }

  function prompt(next) {
    if (!facts.state) return [make("b", "", "Coils may be live"), make("small", "", "Keep hands clear until the link is back.")];
    if (next < 0) return verdict();
    if (!isOn()) return [make("b", "", "Coils are live"), make("small", "", gameIsOn() ? "A game is on." : "Begin the walk before you reach in.")];
    const verb = facts.active?.[next] ? "Release, then press" : "Press";
    return [make("b", "", `${verb} ${machine.switches[next].name}`), wiring(machine.switches[next])];
  }

  function draw() {
    const next = nextIndex();
    const done = facts.walk.filter(([mark]) => mark === "done").length;
    facts.walk.forEach(([mark, why], index) => {
      rows[index].className = index === next ? "next" : mark;
      setText(reasons[index], why);
    });
    Object.assign(byId("walk-bar"), { max: rows.length, value: done });
    setText(byId("walk-count"), `${done} of ${rows.length}`);
    byId("walk-skip").disabled = next < 0 || !isOn();
    byId("walk-begin").hidden = isOn();
    setText(byId("walk-begin"), gameIsOn() ? "End the game, and begin" : "Begin the walk");
    byId("walk-next").classList.toggle("ended", next < 0);
    byId("walk-next").replaceChildren(...prompt(next));
  }

  document.querySelector('[data-tab="walk"]').addEventListener("click", () => gameIsOn() || order("walk"));
  byId("walk-begin").addEventListener("click", () => order(gameIsOn() ? "end-game-and-walk" : "walk"));
  byId("walk-skip").addEventListener("click", () => order("skip", { switch: machine.switches[nextIndex()].name }));
  byId("walk-again").addEventListener("click", () => confirm("Forget every tick, and start again?") && order("restart-walk"));

  return function update(news) {
    stayAwake();
    if (facts.walk && (news.facts.walk || news.facts.active || "state" in news.facts)) draw();
  };
}
