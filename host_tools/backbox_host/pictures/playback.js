"use strict";

async function startPlayback() {
  const byId = (id) => document.getElementById(id);
  const run = JSON.parse(byId("run").textContent);
  const frames = await decodeFrames(run.frames);
  const [play, scrubber, speed] = ["play", "scrubber", "speed"].map(byId);
  if (!frames.length) {
    byId("clock").textContent = "No frames";
    play.disabled = scrubber.disabled = speed.disabled = true;
    return;
  }

  const show = frameViewer(document.body);
  const startMs = frames[0].time_ms;
  const endMs = frames.at(-1).time_ms;
  let timeMs = startMs;
  let playing = false;
  let request = 0;

  function clock(ms) {
    const hundredths = Math.floor(ms / 10);
    return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
  }

  function seek(ms) {
    timeMs = Math.min(Math.max(ms, startMs), endMs);
    show(frameAt(frames, timeMs, run.physics));
    scrubber.value = timeMs;
    scrubber.setAttribute("aria-valuetext", clock(timeMs));
    byId("clock").textContent = `${clock(timeMs)} / ${clock(endMs)}`;
  }

  function setPlaying(on) {
    playing = on;
    play.textContent = on ? "Pause" : "Play";
    cancelAnimationFrame(request);
    if (!on) return;
    if (timeMs >= endMs) seek(startMs);
    let before;
    request = requestAnimationFrame(function tick(now) {
      // The cap keeps a tab that was hidden from leaping ahead.
      seek(timeMs + Math.min(now - (before ?? now), 250) * Number(speed.value));
      before = now;
      if (timeMs >= endMs) setPlaying(false);
      else request = requestAnimationFrame(tick);
    });
  }

  function stopAt(ms) {
    setPlaying(false);
    seek(ms);
  }

  const step = (by) => stopAt(frames[indexAt(frames, timeMs) + by]?.time_ms ?? timeMs);
  const shiftSpeed = (by) => (speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + by, 0), speed.length - 1));
  const keys = {
    " ": () => setPlaying(!playing),
    ArrowLeft: () => seek(timeMs - 5000),
    ArrowRight: () => seek(timeMs + 5000),
    ",": () => step(-1),
    ".": () => step(1),
    "-": () => shiftSpeed(-1),
    "+": () => shiftSpeed(1),
    "=": () => shiftSpeed(1),
    Home: () => seek(startMs),
    End: () => seek(endMs),
  };
  document.addEventListener("keydown", (event) => {
    if (keys[event.key] && takeKey(event)) keys[event.key]();
  });
  play.addEventListener("click", () => setPlaying(!playing));
  scrubber.addEventListener("input", () => seek(Number(scrubber.value)));
  for (const fault of document.querySelectorAll("[data-seek]")) {
    fault.addEventListener("click", () => {
      stopAt(Number(fault.dataset.seek));
      byId("table").scrollIntoView({ block: "nearest" });
    });
  }

  Object.assign(scrubber, { min: startMs, max: endMs });
  seek(startMs);
  setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
}

const playbackReady = startPlayback();
