// The walk: a list of switches, which the console ticks off as each proves sound. The coils are off while it is on.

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
  const isOn = () => Boolean(facts.state?.walking);
  const gameIsOn = () => Boolean(facts.state?.ball) && facts.state.player !== "automatic";
  const nextIndex = () => facts.walk.findIndex(({ mark }) => !mark);
  const stayAwake = stayAwakeWhile(isOn);

  function row({ index, mark, why, presses }) {
    const each = machine.switches[index];
    const mending = mark === "suspect" ? make("small", "", `Once it is mended, work it ${moreTimes(presses)}.`) : "";
    return make("li", mark, make("b", "", each.name), wiring(each), make("small", "why", why), mending);
  }

  function ending() {
    const count = (wanted) => facts.walk.filter(({ mark }) => mark === wanted).length;
    const counts = ["suspect", "skipped"].filter(count).map((mark) => `${count(mark)} ${mark}`);
    return counts.length ? [counts.join(", "), "They are first in the list."] : ["Every switch is sound", "Each closed alone, and within the limit of bounce."];
  }

  /** The headline, and what goes under it. */
  function prompt(next) {
    if (!facts.state) return ["Coils may be live", "Keep hands clear until the link is back."];
    if (next < 0) return ending();
    if (!isOn()) return ["Coils are live", gameIsOn() ? "A game is on." : "Begin the walk before you reach in."];
    const [each, { why, presses }] = [machine.switches[next], facts.walk[next]];
    const verb = each.spins ? "Slowly turn" : facts.active?.[next] ? "Release, then press" : "Press";
    return [`${verb} ${each.name}`, wiring(each), make("small", "why", `${why} Work it ${moreTimes(presses)}.`.trim())];
  }

  function draw() {
    const next = nextIndex();
    const rows = facts.walk.map((each, index) => ({ ...each, index, mark: index === next ? "next" : each.mark }));
    const ENDING_ORDER = ["suspect", "skipped", "done"];
    if (next < 0) rows.sort((a, b) => ENDING_ORDER.indexOf(a.mark) - ENDING_ORDER.indexOf(b.mark));
    fill("walk-list", rows, row, "No switches.", ({ index }) => index);
    if (next < 0 && !byId("walk-top").classList.contains("ended")) byId("walk").scrollTop = 0;
    const dealtWith = facts.walk.filter(({ mark }) => mark).length;
    Object.assign(byId("walk-bar"), { max: rows.length, value: dealtWith });
    setText(byId("walk-count"), `${dealtWith} of ${rows.length}`);
    byId("walk-skip").disabled = next < 0 || !isOn();
    byId("walk-begin").hidden = isOn();
    setText(byId("walk-begin"), gameIsOn() ? "End the game, and begin" : "Begin the walk");
    byId("walk-top").classList.toggle("ended", next < 0);
    const [headline, ...details] = prompt(next);
    const under = details.map((detail) => (typeof detail === "string" ? make("small", "", detail) : detail));
    updated(byId("walk-next").firstChild, make("div", "", make("b", "", headline), ...under));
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
