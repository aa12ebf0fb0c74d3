// Where the balls are, what each ball device is waiting for, and the running modes.

function gameView() {
  const counted = (balls) => `${balls} ball${balls === 1 ? "" : "s"}`;
  const row = ([name, figure, detail]) =>
    make("li", "", make("div", "", name, make("small", "", detail)), make("b", "", figure));

  function places({ playfield, missing, searching, devices }) {
    return [
      ["Playfield", counted(playfield), searching ? "A ball search is on" : ""],
      ...devices.map(({ name, balls, locked, waiting_for }) => [
        name,
        counted(balls) + (locked ? `, ${locked} locked` : ""),
        `Waiting for ${waiting_for}`,
      ]),
      ...(missing ? [["Missing", counted(missing), "No switch has seen it"]] : []),
    ];
  }

  return function update({ facts: { state } }) {
    if (!state) return;
    const tooOld = state.modes === null && "The board's firmware is too old to say. Run backbox flash.";
    const modes = (state.modes ?? []).map(({ name, priority, left_ms }) => [
      name,
      left_ms ? `${Math.ceil(left_ms / 1000)} s` : "",
      `Priority ${priority}`,
    ]);
    fill("places", state.balls ? places(state.balls) : [], row, tooOld || "The machine has no ball devices.");
    fill("modes", modes, row, tooOld || "None.");
  };
}
