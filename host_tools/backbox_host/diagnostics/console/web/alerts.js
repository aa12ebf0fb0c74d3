// The bars at the top. A warning that is dismissed stays away for as long as its cause lasts.

const NEWS_LASTS_MS = 20_000;
const dismissed = new Map();
const barTimers = new Map();

/** Shows `text`, or with none ends the warning. `occasion` tells one warning from the next. */
function warn(id, text, occasion = text) {
  const bar = byId(id);
  if (!bar.firstChild) {
    const close = make("button", "", "\u2715");
    close.setAttribute("aria-label", "Dismiss");
    close.dataset.once = "";
    close.addEventListener("click", () => {
      dismissed.set(id, bar.dataset.occasion);
      bar.hidden = true;
    });
    bar.append(make("span"), close);
  }
  if (!text) dismissed.delete(id);
  bar.dataset.occasion = occasion;
  bar.hidden = !text || dismissed.get(id) === bar.dataset.occasion;
  setText(bar.firstChild, text || "");
}

/** A warning of something that has just happened. It goes by itself. */
function mention(id, text, occasion = text) {
  warn(id, text, occasion);
  clearTimeout(barTimers.get(id));
  barTimers.set(id, setTimeout(() => warn(id, ""), NEWS_LASTS_MS));
}

function alertsView() {
  const before = {}; // so that what happened before the page was opened is no news
  const rise = (name) => {
    const risen = facts[name] - (before[name] ?? facts[name]);
    before[name] = facts[name];
    return risen > 0;
  };

  /** While the state is not known the bar is hidden, but it is not forgotten that it was dismissed. */
  function warnOfState(id, text) {
    if (facts.state) warn(id, text);
    else byId(id).hidden = true;
  }

  byId("walk-end").addEventListener("click", () => order("end-walk"));

  return function update(news) {
    const { walking, blocked, shutdown, balls } = facts.state ?? {};
    const broken = (balls?.devices ?? []).filter(needsRepair).map(({ name }) => name);
    byId("walking").hidden = !(walking && blocked);
    warnOfState("shutdown", shutdown && `The board has shut down (${shutdown}). Coils stay off until it restarts.`);
    warnOfState("repair", broken.length && `Waiting for repair: ${broken.join(", ")}. See Faults.`);
    if (rise("restarts")) mention("restarted", "The board has restarted. Its faults and counts began again.", facts.restarts);
    const gap = rise("dropped") ? `Edges were dropped: at least ${facts.dropped}.` : news.missed && "This page missed some edges.";
    if (gap) mention("dropped", `${gap} The scope may have gaps.`, "gaps");
  };
}
