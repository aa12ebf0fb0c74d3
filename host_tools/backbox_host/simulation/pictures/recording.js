"use strict";

/** The frames that `encode_frames` packed, each as `frame_json` gives it, but with the rows of its `dmd` unpacked. */
async function decodeFrames(encoded, rows = []) {
  const text = await inflated(encoded).text();
  let frame = { time_ms: 0 };
  let stepMs = 0;
  return text.split("\n").slice(0, -1).map((line) => {
    const { step_ms = stepMs, ...changes } = JSON.parse(line);
    stepMs = step_ms;
    changes.dmd &&= changes.dmd.map((number) => rows[number]);
    frame = { ...frame, ...changes, time_ms: frame.time_ms + stepMs };
    return frame;
  });
}

/** The index of the last frame at or before `timeMs`, or 0. */
function indexAt(frames, timeMs) {
  let low = 0;
  let high = frames.length - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (frames[middle].time_ms <= timeMs) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Whether a ball was put at `to`: no ball is that fast, and none reaches the plunger through the lane's wall. */
function teleported(from, to, stepMs, physics) {
  const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const width = 2 * physics.ball_radius;
  const served = distance(to, physics.plunger) < width && Math.abs(to[0] - from[0]) > width;
  return served || distance(from, to) > (physics.top_speed * stepMs) / 1000;
}

/** The table at `timeMs`, with whatever moves placed between the frames on either side. */
function frameAt(frames, timeMs, physics) {
  const index = indexAt(frames, timeMs);
  const now = frames[index];
  const next = frames[index + 1];
  if (!next || timeMs <= now.time_ms) return now;
  const stepMs = next.time_ms - now.time_ms;
  const share = (timeMs - now.time_ms) / stepMs;
  const mix = (from, to) => from.map((value, place) => value + ((to[place] ?? value) - value) * share);
  const balls = {};
  for (const [number, from] of Object.entries(now.balls)) {
    const to = next.balls[number];
    balls[number] = to && !teleported(from, to, stepMs, physics) ? mix(from, to) : from;
  }
  const shortWay = now.bats_deg.map((from, bat) => {
    const to = next.bats_deg[bat];
    return to - 360 * Math.round((to - from) / 360);
  });
  return { ...now, balls, bats_deg: mix(now.bats_deg, shortWay), plates_turns: mix(now.plates_turns, next.plates_turns) };
}
