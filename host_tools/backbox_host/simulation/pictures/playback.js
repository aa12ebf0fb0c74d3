"use strict";

async function startPlayback() {
  const byId = (id) => document.getElementById(id);
  const run = JSON.parse(byId("run").textContent);
  const frames = await decodeFrames(run.frames, await unpackRows(run.dmd_rows));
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

  const voices = run.sound.sounds.length || run.sound.chimes.length ? frames.map(voiceFollower(run.sound)) : [];
  const audio = new Map(run.audio);
  const load = (name) => bytesOf(audio.get(name)).buffer;
  const speaker = byId("sound") ? makeSpeaker(byId("sound"), [...audio.keys()], load, (text) => (byId("unheard").textContent = text), run.sound.chimes) : null;

  function clock(ms) {
    const hundredths = Math.floor(ms / 10);
    return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
  }

  /** A jump, after which each sound is taken up from its new place. */
  function seek(ms) {
    speaker?.hush();
    moveTo(ms);
  }

  function moveTo(ms) {
    timeMs = Math.min(Math.max(ms, startMs), endMs);
    show(frameAt(frames, timeMs, run.physics));
    const index = indexAt(frames, timeMs);
    if (voices.length) byId("playing").textContent = soundWords(frames[index]) || "Nothing is playing";
    speaker?.play(playing && speed.value === "1" ? voices[index] : [], timeMs, frames[index].duck_db);
    scrubber.value = timeMs;
    scrubber.setAttribute("aria-valuetext", clock(timeMs));
    byId("clock").textContent = `${clock(timeMs)} / ${clock(endMs)}`;
  }

  function setPlaying(on) {
    playing = on;
    play.textContent = on ? "Pause" : "Play";
    cancelAnimationFrame(request);
    if (!on) return speaker?.hush();
    if (timeMs >= endMs) seek(startMs);
    let before;
    request = requestAnimationFrame(function tick(now) {
      // The cap keeps a tab that was hidden from leaping ahead.
      const passedMs = now - (before ?? now);
      (passedMs > 250 ? seek : moveTo)(timeMs + Math.min(passedMs, 250) * Number(speed.value));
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
  document.addEventListener("visibilitychange", () => speaker?.hush()); // a hidden tab gets no ticks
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
