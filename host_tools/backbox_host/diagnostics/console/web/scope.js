// One switch's verdict and worst bounces, and its raw contact above its debounced state. High is active in both.

const SCOPE_EDGES_KEPT = 600;
const WORST_SPAN_US = 25e3; // holds the longest bounce that is timed
const SPANS_US = [10e3, 20e3, 50e3, 100e3, 200e3, 500e3, 1e6, 2e6, 5e6];

/** Path data for `steps`, each {us, active}. `x` places a time from 0 to 1000. */
function stepPath(steps, atRest, x, top, endUs) {
  const y = (active) => (active ? top : top + 30);
  const before = steps.findLast((step) => x(step.us) < 0)?.active ?? (steps.length ? !steps[0].active : atRest);
  const inside = steps.filter((step) => x(step.us) >= 0 && x(step.us) <= 1000);
  return `M0 ${y(before)}${inside.map((step) => `H${x(step.us)}V${y(step.active)}`).join("")}H${Math.min(x(endUs), 1000)}`;
}

/** A figure in which `zeroUs` is one division in from the left, and the `needUs` after it fit. */
function scopeFigure(title, reading, channel, zeroUs, needUs) {
  const spanUs = SPANS_US.find((span) => span * 0.75 >= needUs) ?? SPANS_US.at(-1);
  const x = (us) => 200 + (1000 * (us - zeroUs)) / spanUs;
  const bounces = channel.clean.filter((step) => x(step.burstUs + step.bounceUs) > 0 && x(step.burstUs) < 1000);
  const plot = svg(
    "svg",
    { viewBox: "0 0 1000 100", preserveAspectRatio: "none", role: "img", "aria-label": `${title}: ${reading}` },
    svg("path", { class: "rule", d: "M200 0V100M400 0V100M600 0V100M800 0V100" }),
    ...[...new Map(bounces.map((step) => [step.burstUs, step.bounceUs]))].map(([us, bounceUs]) =>
      svg("rect", { class: "bounce", x: x(us), width: x(us + bounceUs) - x(us), height: 100 }),
    ),
    svg("path", { class: "raw", d: stepPath(channel.raw, channel.active, x, 10, facts.now_us) }),
    svg("path", { class: "clean", d: stepPath(channel.clean, channel.active, x, 60, facts.now_us) }),
  );
  return make(
    "figure",
    "card",
    make("figcaption", "", title, make("b", "", reading)),
    make("div", "legend", make("small", "raw", "contact"), make("small", "clean", "debounced")),
    plot,
    make("small", "axis", make("span", "", `${milliseconds(spanUs / 5)} a division`), milliseconds(spanUs)),
  );
}

function scopeFigures(channel) {
  const lastUs = channel.raw.at(-1)?.us;
  if (lastUs === undefined) {
    const level = scopeFigure("Level", channel.active ? "active" : "inactive", channel, facts.now_us - 1e6, 0);
    return [level, make("p", "card", "It has not moved since this page was opened.")];
  }
  const recent = channel.raw.filter((step) => step.us >= lastUs - 1.5e6);
  const figures = [scopeFigure("Latest activity", `${recent.length} raw edges`, channel, recent[0].us, lastUs - recent[0].us)];
  for (const [title, active] of [["Last press", true], ["Last release", false]]) {
    const step = channel.clean.findLast((each) => each.active === active && each.endsActive === active);
    if (!step) continue;
    const reading = step.isTimed ? `bounce ${milliseconds(step.bounceUs)}` : "too quick to time";
    figures.push(scopeFigure(title, reading, channel, step.burstUs, step.bounceUs));
  }
  return figures;
}

/** One of the worst bounces. All have one scale, with the limit as a dashed line. */
function bounceLane({ closes, edges_us }, { normally_closed }) {
  const [isPress, bounceUs, limitUs] = [closes !== normally_closed, edges_us.at(-1), facts.health.limit_ms * 1000];
  const x = (us) => 50 + (950 * us) / WORST_SPAN_US;
  const steps = edges_us.map((us, at) => ({ us, active: isPress === (at % 2 === 0) }));
  const plot = svg(
    "svg",
    { viewBox: "0 0 1000 44", preserveAspectRatio: "none", "aria-hidden": true },
    svg("rect", { class: "bounce", x: x(0), width: x(bounceUs) - x(0), height: 44 }),
    svg("path", { class: "raw", d: stepPath(steps, !isPress, x, 7, WORST_SPAN_US) }),
    svg("path", { class: "limit", d: `M${x(limitUs)} 0V44` }),
  );
  const reading = make("b", bounceUs > limitUs ? "bad" : "", milliseconds(bounceUs));
  return make("li", "", make("small", "", isPress ? "press" : "release"), plot, reading);
}

function verdictCard(index) {
  const [probed, worst] = [machine.switches[index], facts.worst[index]];
  const health = healthOf(probed.name);
  const how = probed.spins ? "Turn it slowly: fast turns cannot be timed." : `Press it ${moreTimes(health.presses_needed)}.`;
  const parts = [make("b", `verdict ${concern(health)}`, verdictWords(health)), make("small", "", `${healthFigures(health)} ${health.presses_needed ? how : ""}`)];
  if (!worst.length) return parts;
  const lanes = make("ul", "", ...worst.map((each) => bounceLane(each, probed)));
  return [...parts, lanes, make("small", "", `Its worst recent bounces. Dashed: ${limitWords()}.`)];
}

function scopeView() {
  const probe = byId("probe");
  const channels = machine.switches.map(() => ({ raw: [], clean: [], active: false }));
  probe.append(...machine.switches.map(({ name }, index) => new Option(name, index)));
  let lastMoved;
  let drawn = "";
  let drawnMs = 0;

  byId("hold").addEventListener("click", () => (probe.value = probe.value ? "" : lastMoved));

  function keep(steps, step) {
    if (steps.at(-1)?.active !== step.active && steps.push(step) > SCOPE_EDGES_KEPT) steps.shift();
  }

  function draw(index) {
    const probed = machine.switches[index];
    byId("worst").hidden = !probed || !facts.health;
    if (!probed) {
      byId("probed").replaceChildren(make("b", "", "Press any switch"), make("small", "", "Its contact is drawn here"));
      byId("traces").replaceChildren();
      return;
    }
    const about = wiring(probed);
    if (probed.normally_closed) about.append(", normally closed: high is open");
    about.append(channels[index].active ? ". Active now" : ". Inactive now");
    byId("probed").replaceChildren(make("b", "", probed.name), about);
    if (facts.health) byId("worst").replaceChildren(...verdictCard(index));
    byId("traces").replaceChildren(...scopeFigures(channels[index]));
  }

  return function update(news) {
    for (const [us, index, closed] of news.edges) {
      keep(channels[index].raw, { us, active: closed !== machine.switches[index].normally_closed });
      lastMoved = index;
    }
    for (const [us, index, active, bounceUs, leadUs, isTimed] of news.changes) {
      const burstUs = us - leadUs;
      const before = channels[index].clean.at(-1); // a worn contact can change several times in one burst
      keep(channels[index].clean, { us, active, bounceUs, burstUs, isTimed, endsActive: before?.burstUs === burstUs ? before.endsActive : active });
    }
    byId("hold").setAttribute("aria-pressed", Boolean(probe.value));
    byId("hold").disabled = !probe.value && lastMoved === undefined;
    news.facts.active?.forEach((active, index) => (channels[index].active = active));
    if (news.facts.health || news.facts.worst) drawn = "";
    if (!byId("scope").classList.contains("shown") || performance.now() - drawnMs < 100) return;
    const index = probe.value ? Number(probe.value) : lastMoved;
    const lastUs = channels[index]?.raw.at(-1)?.us ?? -Infinity;
    const wanted = `${index} ${channels[index]?.active} ${Math.min(facts.now_us, lastUs + SPANS_US.at(-1))}`; // until the trace fills the plot
    if (wanted !== drawn) draw(index);
    [drawn, drawnMs] = [wanted, performance.now()];
  };
}
