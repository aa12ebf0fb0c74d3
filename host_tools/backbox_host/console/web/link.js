// Talks to the server: news in, orders out, and the keep-alive on which arming and held keys depend.

const ALIVE_MS = 300;
const PATIENCE_MS = 2500;
const BOARD_QUIET_S = 1;

const headers = { "X-Backbox-Token": new URLSearchParams(location.search).get("token") };
const pageId = crypto.getRandomValues(new Uint32Array(4)).join("-");
const facts = {};
let lastOrder = Promise.resolve();
let refusalTimer;

async function post(action, details) {
  const body = JSON.stringify({ page: pageId, ...details });
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const answer = await fetch(`/${action}`, { method: "POST", headers, body, signal, keepalive: action === "leave" });
  const text = await answer.text();
  if (!answer.ok) throw new Error(text);
  return text;
}

/** Orders go one at a time, so that a release never overtakes its press. Resolves to whether it was carried out. */
function order(action, details) {
  const givenMs = performance.now();
  lastOrder = lastOrder.then(async () => {
    const startsSomething = !["release", "disarm", "end-test"].includes(action);
    try {
      if (startsSomething && document.hidden) return false;
      if (startsSomething && performance.now() - givenMs > 1000) throw new Error("The link is slow. Nothing was sent.");
      await post(action, details);
      return true;
    } catch (error) {
      warn("refused", error.name === "Error" ? error.message : "The console did not answer.", givenMs);
      clearTimeout(refusalTimer);
      refusalTimer = setTimeout(() => warn("refused", ""), 8000);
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
  showText("lost", trouble && `Link lost: what you see is old. ${trouble}`);
}

async function follow(views) {
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  let seen = 0;
  let missed = 0;
  for (;;) {
    let news = { facts: { armed_by: null }, edges: [], changes: [] };
    let trouble = "The console does not answer. Check the network, and that backbox console is running.";
    try {
      const answer = await fetch(`/news?after=${seen}`, { headers, signal: AbortSignal.timeout(PATIENCE_MS) });
      if (answer.ok) news = await answer.json();
      else trouble = await answer.text();
    } catch {
      await pause(250);
    }
    Object.assign(facts, news.facts);
    if ("round" in news) {
      seen = news.round;
      missed += news.missed;
      trouble = facts.lost ?? (news.quiet_s > BOARD_QUIET_S ? "The board is not answering. Check its cable." : "");
    }
    showLink(trouble);
    const gaps = [facts.dropped && `Edges were dropped: at least ${facts.dropped}.`, missed && "This page missed some edges."];
    warn("dropped", gaps.some(Boolean) && `${gaps.filter(Boolean).join(" ")} The scope may have gaps.`, `${facts.dropped} ${missed}`);
    warn("restarted", facts.restarts && "The board has restarted. Its faults and counts began again.", facts.restarts);
    for (const view of views) view(news);
    await pause(trouble ? 250 : 15);
  }
}
