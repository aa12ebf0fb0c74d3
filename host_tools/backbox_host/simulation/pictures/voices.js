"use strict";

/**
 * const follow = voiceFollower(board);   // from `sound_facts`
 * follow(frame);                         // for each frame in turn
 *
 * Gives what the sound board is playing, and the chimes: [{ name, startMs, loops }]. An effect whose time is up stays in the list,
 * since nothing tells the board to stop it: it plays to the end of its file.
 */
function voiceFollower({ sounds, one_voice: oneVoice }) {
  const lengthsMs = new Map(sounds.map(({ name, ms }) => [name, ms ?? 0]));
  const effects = new Map();
  let music;
  let before;

  return function follow(frame) {
    before ??= { ...frame, sounds: [] };
    const nowMs = frame.time_ms;
    for (const name of [...frame.sounds_started, ...frame.sounds.filter((name) => !before.sounds.includes(name))]) {
      if (oneVoice) effects.clear();
      effects.set(name, { name, startMs: nowMs, loops: false, earliestEndMs: before.time_ms + lengthsMs.get(name) });
    }
    for (const [name, { earliestEndMs }] of effects) {
      if (!frame.sounds.includes(name) && nowMs < earliestEndMs) effects.delete(name); // it was stopped
    }

    if (frame.music !== (music?.name ?? "")) {
      music = frame.music ? { name: frame.music, startMs: nowMs, loops: true } : undefined;
    } else if (music && oneVoice && before.sounds.length) {
      music = { ...music, startMs: music.startMs + nowMs - before.time_ms }; // it has stood still
    }
    before = frame;
    const chimes = Object.entries(frame.ringing ?? {}).map(([name, startMs]) => ({ name: chimeVoice(name), startMs, struck: true }));
    return [...chimes, ...effects.values(), ...(music && !(oneVoice && frame.sounds.length) ? [music] : [])];
  };
}

/** A coil may have the same name as a sound. */
const chimeVoice = (coil) => `coil ${coil}`;

/** What is playing, in words. */
function soundWords({ music, sounds, duck_db: duckDb, ringing = {} }) {
  return [music && music + (duckDb ? ` (\u2212${duckDb} dB)` : ""), ...sounds, ...Object.keys(ringing)].filter(Boolean).join(", ");
}
