// A switch's health in words, for every view that shows it.

const healthOf = (name) => rankedSwitches().find((row) => row.name === name);
const wornSwitches = () => rankedSwitches().filter(({ verdict }) => verdict === "worn");
const switchIndex = (name) => machine.switches.findIndex((each) => each.name === name);
const moreTimes = (presses) => (presses === 1 ? "once more" : `${presses} more times`);
const limitWords = () => `limit ${facts.health.limit_ms} ms`;

/** The board's fault for a switch, or for its line of the matrix. It outranks any verdict on the contact. */
function faultOf(name) {
  const { lines } = machine.switches[switchIndex(name)];
  return facts.state?.faults.find(({ device }) => device === name || lines.includes(device))?.code.replaceAll("_", " ");
}

/** The worst first. */
function rankedSwitches() {
  const rows = (facts.health?.switches ?? []).map((row) => ({ ...row, fault: faultOf(row.name) }));
  return rows.sort((a, b) => Boolean(b.fault) - Boolean(a.fault));
}

/** Its colour, as a class. "" is a switch that gives no cause for worry. */
function concern({ fault, verdict, worse, too_long }) {
  if (fault || verdict === "worn") return "bad";
  return worse || (verdict === "unsure" && too_long) ? "doubtful" : "";
}

function verdictWords({ fault, verdict, worse, movements }) {
  if (fault) return `Fault: ${fault}`;
  if (verdict === "worn") return "Worn: clean it";
  if (worse) return "Getting worse";
  return verdict === "sound" ? "Sound" : movements ? "Not sure yet" : "Not tried yet";
}

/** What the verdict rests on. */
function healthFigures({ movements, too_long, bounce_ms, trend }) {
  if (!movements) return "";
  return `Average bounce ${bounce_ms} ms, ${limitWords()}. ${too_long} of the last ${movements} over it; ${trend}.`;
}
