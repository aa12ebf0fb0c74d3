"use strict";

/**
 * Plays the voices from `voiceFollower`, once `button` has been clicked. A second click mutes it.
 * `load(name)` gives the bytes of each of `names`, and `complain(text)` hears of those that cannot be played.
 * The sounds of the `chimes` are made here.
 */
function makeSpeaker(button, names, load, complain, chimes) {
  const FADE_S = 0.12; // as on the WAV Trigger
  const buffers = new Map();
  const sources = new Map(); // by name and start
  let audio, musicBus;
  let on = false;
  let duckedDb = 0;

  async function loadAll() {
    if (!audio) return;
    const failures = [];
    const decode = (bytes) => audio.decodeAudioData(bytes).catch(() => Promise.reject(new Error("this browser cannot decode it")));
    for (const name of names) {
      try {
        buffers.set(name, await decode(await load(name)));
      } catch (error) {
        failures.push(`${name} (${error.message})`);
      }
    }
    complain(failures.length ? `Not played: ${failures.join(", ")}.` : "");
  }

  function start({ name, startMs, loops, struck }, timeMs) {
    const buffer = buffers.get(name);
    const pastS = (timeMs - startMs) / 1000;
    if (!loops && pastS >= buffer.duration) return null;
    const source = new AudioBufferSourceNode(audio, { buffer, loop: loops });
    source.connect(loops ? musicBus : audio.destination);
    source.start(0, pastS < (struck ? 0.25 : 0.05) ? 0 : pastS % buffer.duration); // better a frame late than with no attack
    return source;
  }

  /** Brings what is heard into line with `voices`, as they are at `timeMs`. */
  function play(voices, timeMs, duckDb = duckedDb) {
    const playable = on ? voices.filter(({ name }) => buffers.has(name)) : [];
    const wanted = new Map(playable.map((voice) => [`${voice.startMs} ${voice.name}`, voice]));
    for (const [key, source] of sources) {
      if (wanted.has(key)) continue;
      source?.stop();
      sources.delete(key);
    }
    for (const [key, voice] of wanted) if (!sources.has(key)) sources.set(key, start(voice, timeMs));
    if (on && duckDb !== duckedDb) musicBus.gain.setTargetAtTime(10 ** (-(duckedDb = duckDb) / 20), audio.currentTime, FADE_S / 3);
  }

  const hush = () => play([], 0);
  button.addEventListener("click", () => {
    if (!audio) {
      audio = new AudioContext();
      musicBus = new GainNode(audio);
      musicBus.connect(audio.destination);
      for (const chime of chimes) buffers.set(chimeVoice(chime.name), chimeSound(chime, audio.sampleRate));
      loadAll();
    }
    audio.resume();
    on = !on;
    button.setAttribute("aria-pressed", on);
    button.textContent = on ? "Sound on" : "Sound off";
    hush();
  });
  return { play, hush, reload: loadAll };
}

/** A struck bar, whose overtones die first. With no pitch, a knock on wood. */
function chimeSound({ hz, ms }, sampleRate) {
  const BAR = [[hz, 0.22, 0.2], [2.76 * hz, 0.09, 0.07], [5.4 * hz, 0.04, 0.02]]; // hertz, level, and seconds to fade
  const WOOD = [[140, 0.3, 0.03], [410, 0.3, 0.018], [930, 0.2, 0.01], [2170, 0.12, 0.005]];
  const buffer = new AudioBuffer({ length: Math.round((sampleRate * ms) / 1000), sampleRate });
  const samples = buffer.getChannelData(0);
  for (const [partHz, level, fadeS] of hz ? BAR : WOOD) {
    for (let at = 0; at < samples.length; at++) {
      samples[at] += level * Math.exp(-at / sampleRate / fadeS) * Math.sin((2 * Math.PI * partHz * at) / sampleRate);
    }
  }
  return buffer;
}
