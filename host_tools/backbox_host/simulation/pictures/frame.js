"use strict";

/**
 * const show = frameViewer(root);
 * show(frame);
 *
 * `root` holds one drawing from `table_svg`, and `frame` comes from `frame_json`. Any element that is inside `root`
 * when the viewer is made takes part, in the drawing or beside it:
 *
 *   data-switch="NAME"   has the class "active" while the switch is
 *   data-coil="NAME"     has the class "firing" while the coil is on
 *   data-light="NAME"    has the class "lit" while the light is, and its .lamp is filled with the colour
 *   data-bat="N", data-plate="N", data-part="ball"   are moved
 *   data-level="N"       holds the balls that are below (-1), on (0) or above (1) the playfield
 *   data-mover="NAME"    goes between its two data-poses, each "x y degrees scale", with the mechanism's travel
 *   data-seat="N"        has the class "active" while the trough holds N balls or more
 *   data-state="NAME"    holds the mechanism's or the lock's state, in words
 *   data-lines           holds the display's text
 *   data-coil-lights     lists each [light, coil, colour] that is lit only while its coil is on
 *   data-dmd             see dmd.js
 *   data-segments="NAME", data-reels="NAME"   see backglass.js
 */
function frameViewer(root) {
  const all = (selector) => [...root.querySelectorAll(selector)];
  const switches = all("[data-switch]");
  const coils = all("[data-coil]");
  const lights = all("[data-light]");
  const bats = all("[data-bat]");
  const plates = all("[data-plate]");
  const balls = all('[data-part="ball"]');
  const layers = Object.fromEntries(all("[data-level]").map((layer) => [layer.dataset.level, layer]));
  const movers = all("[data-mover]").map((part) => [part, part.dataset.poses.split(" ").map(Number)]);
  const seats = all("[data-seat]");
  const states = all("[data-state]");
  const displays = all("[data-lines]");
  const coilLights = JSON.parse(root.querySelector("[data-coil-lights]")?.dataset.coilLights ?? "[]");
  const showScores = scoresViewer(root);
  const dotDisplays = all("[data-dmd]").map((canvas) => dmdViewer(canvas));

  // Writing an attribute repaints, even when the value is the same.
  function set(element, name, value) {
    if (element && element.getAttribute(name) !== value) element.setAttribute(name, value);
  }

  function write(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  return function show(frame) {
    for (const part of switches) part.classList.toggle("active", frame.switches.includes(part.dataset.switch));
    for (const part of coils) part.classList.toggle("firing", frame.coils.includes(part.dataset.coil));
    const colours = new Map(Object.entries(frame.lights));
    for (const [light, coil, colour] of coilLights) colours.set(light, frame.coils.includes(coil) && colour);
    for (const part of lights) {
      const colour = colours.get(part.dataset.light);
      part.classList.toggle("lit", Boolean(colour));
      set(part.querySelector(".lamp"), "fill", colour || "none");
    }
    showScores(frame);
    for (const showDots of dotDisplays) showDots(frame);
    frame.bats_deg.forEach((degrees, index) => set(bats[index], "transform", `rotate(${degrees})`));
    frame.plates_turns.forEach((turns, index) => {
      const depth = 0.35 + 0.65 * Math.abs(Math.sin(2 * Math.PI * turns));
      set(plates[index], "transform", `scale(1 ${depth.toFixed(2)})`);
    });

    for (const [part, poses] of movers) {
      if (!Object.hasOwn(frame.travels ?? {}, part.dataset.mover)) continue; // a real board does not tell
      const travel = frame.travels[part.dataset.mover];
      const [x, y, degrees, scale] = [0, 1, 2, 3].map((at) => +(poses[at] + (poses[at + 4] - poses[at]) * travel).toFixed(2));
      set(part, "transform", `translate(${x} ${y}) rotate(${degrees}) scale(${scale})`);
    }
    for (const seat of seats) seat.classList.toggle("active", Number(seat.dataset.seat) <= frame.in_trough);
    for (const part of states) write(part, frame.states[part.dataset.state] ?? "");

    const numbers = Object.keys(frame.balls);
    const places = Object.values(frame.balls);
    while (balls.length < places.length) balls.push(balls[0].parentNode.appendChild(balls[0].cloneNode(true)));
    balls.forEach((ball, index) => {
      set(ball, "display", places[index] ? "inline" : "none");
      if (places[index]) set(ball, "transform", `translate(${places[index].join(" ")})`);
      const layer = layers[frame.levels?.[numbers[index]] ?? 0];
      if (ball.parentNode !== layer) layer.append(ball);
    });

    const text = frame.lines.map((line) => line.padEnd(20)).join("\n");  // so that centring keeps the columns
    for (const display of displays) write(display, text);
  };
}
