// Names what the machine is playing, and plays it too for a simulator that has chimes or sound files.

function soundsView() {
  const names = machine.sound.sounds.map(({ name }) => name);

  async function load(name) {
    const answer = await fetch(`/sound/${names.indexOf(name)}`, { headers });
    if (!answer.ok) throw new Error(await answer.text());
    return answer.arrayBuffer();
  }

  const speaker = byId("game-sound") && makeSpeaker(byId("game-sound"), names, load, (text) => warn("unheard", text), machine.sound.chimes);
  let follow, plays;

  return function update(news) {
    const heard = facts.frame ?? facts.state;
    const words = heard?.sounds ? soundWords(heard) || "Nothing is playing" : "";
    for (const line of document.querySelectorAll(".playing")) setText(line, words);
    if (!speaker || !facts.frame) return;
    if (!follow || news.facts.restarts) {
      [follow, plays] = [voiceFollower(machine.sound), facts.frame.plays];
      speaker.reload();
    }
    // By the counts, since a page does not get every frame.
    const started = machine.sound.sounds.filter(({ music }, at) => !music && facts.frame.plays[at] > plays[at]);
    plays = facts.frame.plays;
    const voices = follow({ ...facts.frame, sounds_started: started.map(({ name }) => name) });
    if (document.body.classList.contains("lost")) speaker.hush();
    else speaker.play(voices, facts.frame.time_ms, facts.frame.duck_db);
  };
}
