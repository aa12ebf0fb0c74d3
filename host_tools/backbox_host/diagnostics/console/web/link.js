// Talks to the server: news in, orders out, and the keep-alive on which arming and held keys depend.

const ALIVE_MS = 300;
const PATIENCE_MS = 2500;
const FRESH_MS = 2000; // for how long an answer of the board's is believed
const LOOK_MS = 100;

const headers = { "X-Backbox-Token": new URLSearchParams(location.search).get("token") };
const pageId = crypto.getRandomValues(new Uint32Array(4)).join("-");
const facts = {}; // `state` and `armed_by` are there only while the board's last answer is fresh
let lastOrder = Promise.resolve();

async function post(action, details) {
  const body = JSON.stringify({ page: pageId, ...details });
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const answer = await fetch(`/${action}`, { method: "POST", headers, body, signal, keepalive: action === "leave" });
  const text = await answer.text();
  if (!answer.ok) throw new Error(text);
  return text;
}

/** Says why something was not done, until something else is. */
const refuse = (why) => mention("refused", why, performance.now());

/** Orders go one at a time, so that a release never overtakes its press. Resolves to whether it was carried out. */
function order(action, details) {
  const givenMs = performance.now();
  lastOrder = lastOrder.then(async () => {
    const startsSomething = !["release", "disarm", "end-test"].includes(action);
    try {
      if (startsSomething && document.hidden) return false;
      if (startsSomething && performance.now() - givenMs > 1000) throw new Error("The link is slow. Nothing was sent.");
      await post(action, details);
      if (startsSomething && givenMs > Number(byId("refused").dataset.occasion)) warn("refused", "");
      return true;
    } catch (error) {
      refuse(error.name === "Error" ? error.message : "The console did not answer.");
      return false;
    }
  });
  return lastOrder;
}

function keepAlive(isNeeded) {
  const leave = () => post("leave").catch(() => {}); // if it is lost, the silence says the same
  setInterval(() => !document.hidden && isNeeded() && post("alive").catch(() => {}), ALIVE_MS);
  document.addEventListener("visibilitychange", () => document.hidden && leave());
  addEventListener("pagehide", leave);
}

function showLink(trouble) {
  document.body.classList.toggle("lost", Boolean(trouble));
  setText(byId("link"), trouble ? "Link lost" : machine.simulator ? "Simulator" : "Live");
  showText("lost", trouble && `Link lost: what you see is old, and the coils may be live. ${trouble}`);
}

/** By two clocks, since one stands still while a phone sleeps and the other can be set back. */
function stopwatch() {
  const [date, ticks] = [Date.now(), performance.now()];
  return () => Math.max(Date.now() - date, performance.now() - ticks);
}

/** Calls each view with the news. When the state lapses or comes back, `news.facts` has it. */
async function follow(views) {
  const NO_NEWS = { facts: {}, edges: [], changes: [] };
  const SILENT = "The console does not answer. Check the network, and that backbox console is running.";
  const told = {};
  let [seen, failure, boardIsQuiet] = [0, "", false];
  let ageMs = () => Infinity; // of the board's last answer, at most

  function trouble() {
    if (failure || told.lost) return failure || told.lost;
    if (document.hidden) return "The page was out of sight.";
    if (ageMs() < FRESH_MS) return "";
    return boardIsQuiet ? "The board is not answering. Check its cable." : SILENT;
  }

  function show(news) {
    const why = trouble();
    const claims = why ? { state: undefined, armed_by: null } : { state: told.state, armed_by: told.armed_by };
    const changed = Object.entries(claims).filter(([name, value]) => facts[name] !== value);
    const { state, armed_by, ...others } = news.facts;
    const shown = { ...news, facts: { ...others, ...Object.fromEntries(changed) } };
    Object.assign(facts, shown.facts);
    showLink(why);
    for (const view of views) {
      try {
        view(shown);
      } catch (error) {
        reportError(error); // the other views must not stand still
      }
    }
  }

  const look = () => facts.state && trouble() && show(NO_NEWS);
  setInterval(look, LOOK_MS);
  for (const name of ["visibilitychange", "freeze", "resume"]) document.addEventListener(name, look);
  addEventListener("pageshow", look);

  for (;;) {
    const sinceAsked = stopwatch();
    let news = NO_NEWS;
    try {
      const answer = await fetch(`/news?after=${seen}`, { headers, signal: AbortSignal.timeout(PATIENCE_MS) });
      if (answer.ok) news = await answer.json();
      failure = answer.ok ? "" : await answer.text();
    } catch {
      failure = SILENT;
    }
    if (!failure && news.edition !== machine.edition) return location.reload(); // the board has another machine
    if (!failure) {
      const quietMs = 1000 * (news.quiet_s ?? Infinity);
      [seen, boardIsQuiet, ageMs] = [news.round, quietMs >= FRESH_MS / 2, () => quietMs + sinceAsked()];
      Object.assign(told, news.facts);
    }
    show(news);
    await pause(failure || told.lost ? 250 : 15);
  }
}
