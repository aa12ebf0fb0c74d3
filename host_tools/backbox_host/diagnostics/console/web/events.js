// A simulated game's events, newest first, with its running modes and the player's variables.

function eventsView() {
  const [finder, withSwitches, paused] = ["find-event", "with-switches", "pause-events"].map(byId);
  let events = [];

  function draw() {
    if (!isPressed(paused)) events = facts.bench?.events ?? [];
    const kept = events.filter(({ of_switch: ofSwitch }) => !ofSwitch || isPressed(withSwitches)).slice(-machine.bench.events_kept);
    const row = ({ time_ms: ms, name, of_switch: ofSwitch }) => make("li", ofSwitch ? "of-switch" : "", make("span", "", (ms / 1000).toFixed(3)), name);
    fill("events", kept.filter(({ name }) => matches(name, finder)).reverse(), row, finder.value ? "None match." : "None yet.");
  }
  finder.addEventListener("input", draw);
  makeToggle(withSwitches, draw);
  makeToggle(paused, draw);

  return function update(news) {
    if (!("bench" in news.facts || news.facts.state)) return;
    const { player, events: latest } = facts.bench;
    const modes = (facts.state?.modes ?? []).map(({ name, left_ms: ms }) => (ms ? `${name} (${Math.ceil(ms / 1000)} s)` : name));
    const variables = player ? [["player", player.number], ["ball", player.ball], ...player.variables] : [];
    setText(byId("bench-modes"), `Modes: ${modes.join(", ") || "none"}`);
    fill("variables", variables, ([name, value]) => make("li", "", `${name} `, make("b", "", value)), "No game is on.", ([name]) => name);
    setText(byId("last-event"), `Last event: ${latest.findLast(({ of_switch: ofSwitch }) => !ofSwitch)?.name ?? "none"}`);
    draw();
  };
}
