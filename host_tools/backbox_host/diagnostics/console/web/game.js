// Where the balls are, what each ball device is waiting for, and the running modes.

const needsRepair = (device) => device.waiting_for.startsWith("repair");

function gameView() {
  const counted = (balls) => `${balls} ball${balls === 1 ? "" : "s"}`;
  const row = ([name, figure, detail, isBad]) =>
    make("li", isBad ? "bad" : "", make("div", "", name, make("small", "", detail)), make("b", "", figure));

  function places({ playfield, missing, searching, devices }) {
    return [
      ["Playfield", counted(playfield), searching ? "A ball search is on" : ""],
      ...devices.map((device) => [
        device.name,
        counted(device.balls) + (device.locked ? `, ${device.locked} locked` : ""),
        `Waiting for ${device.waiting_for}`,
        needsRepair(device),
      ]),
      ...(missing ? [["Missing", counted(missing), "No switch has seen it", true]] : []),
    ];
  }

  return function update() {
    const { state } = facts;
    const unknown = !state && "Not known.";
    const modes = (state?.modes ?? []).map(({ name, priority, left_ms }) => [
      name,
      left_ms ? `${Math.ceil(left_ms / 1000)} s` : "",
      `Priority ${priority}`,
    ]);
    fill("places", state?.balls ? places(state.balls) : [], row, unknown || "The machine has no ball devices.");
    fill("modes", modes, row, unknown || "None.");
  };
}
