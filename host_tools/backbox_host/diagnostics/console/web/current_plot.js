// The current of the latest lone pulse. The board keeps one, so every page shares the choice of coil.

const PLOT_HEIGHT = 220;
const PLOT_MARGIN = { left: 40, right: 14, top: 24, bottom: 36 };

/** Round values from 0 to the first that is at least `most`, in at most `count` steps. */
function ticksTo(most, count) {
  const decade = 10 ** Math.floor(Math.log10(most / count));
  const step = decade * [1, 2, 5, 10].find((times) => times * decade * count >= most);
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, at) => Number((at * step).toPrecision(3)));
}

const inAmps = (amps) => `${amps.toFixed(amps < 1 ? 2 : 1)} A`;

/** It is drawn in pixels, so that its text is the same size on any screen. */
function currentFigure({ coil, milliamps }, width) {
  const { ohms, amps: expected } = machine.sensing.coils.find(({ name }) => name === coil);
  const points = milliamps.map((each, at) => [(at + 1) * machine.sensing.sample_ms, Math.max(0, each / 1000)]);
  const [lastMs, peak] = [points.at(-1)[0], Math.max(...points.map(([, amps]) => amps))];
  const [times, currents] = [ticksTo(lastMs, width > 500 ? 10 : 7), ticksTo(1.05 * Math.max(peak, expected, 0.1), 6)];
  const { left, right, top, bottom } = PLOT_MARGIN;
  const x = (ms) => left + ((width - left - right) * ms) / times.at(-1);
  const y = (amps) => PLOT_HEIGHT - bottom - ((PLOT_HEIGHT - top - bottom) * amps) / currents.at(-1);
  const label = (text, atX, atY, anchor) => svg("text", { x: atX, y: atY, "text-anchor": anchor }, text);
  const across = (amps) => `M${left} ${y(amps)}H${width - right}`;
  const reading = `peak ${inAmps(peak)}`;
  const plot = svg(
    "svg",
    { viewBox: `0 0 ${width} ${PLOT_HEIGHT}`, role: "img", "aria-label": `Current of ${coil} over ${lastMs} ms: ${reading}` },
    svg("path", { class: "rule", d: [...times.map((ms) => `M${x(ms)} ${top}V${y(0)}`), ...currents.map(across)].join("") }),
    ...times.map((ms) => label(ms, x(ms), y(0) + 16, "middle")),
    ...currents.map((amps) => label(amps, left - 6, y(amps) + 4, "end")),
    label("ms", (left + width - right) / 2, PLOT_HEIGHT - 4, "middle"),
    label("amps", 2, 12, "start"),
    ...(expected ? [svg("path", { class: "expected", d: across(expected) })] : []),
    svg("path", { class: "current", d: `M${points.map(([ms, amps]) => `${x(ms)} ${y(amps)}`).join("L")}` }),
  );
  const legend = expected ? `Dashed: ${inAmps(expected)}, from the machine file's ${ohms} ohms.` : "The machine file gives no ohms for it.";
  return [make("figcaption", "", make("span", "", coil), make("b", "", reading)), plot, make("small", "", legend)];
}

function currentPlotView() {
  const [choice, figure] = [byId("plotted-coil"), byId("current")];
  let choosing = 0; // orders on their way, until which the server's choice is out of date
  let shownChoice, drawn;
  choice.append(...machine.sensing.coils.map(({ name }) => new Option(name, name)));
  choice.addEventListener("change", async () => {
    choosing += 1;
    if (!(await order("plot", { coil: choice.value }))) shownChoice = undefined;
    choosing -= 1;
  });
  byId("fire-plotted").addEventListener("click", ({ target }) => firePulse(choice.value, target));

  return function update() {
    if (!choosing && shownChoice !== facts.plotted) choice.value = (shownChoice = facts.plotted) ?? "";
    byId("fire-plotted").disabled = !isArmed() || !choice.value;
    const [{ pulse }, width] = [facts, byId("plot").open && figure.clientWidth];
    const wanted = JSON.stringify([pulse, width, facts.self_test?.sensor_is_off]);
    if (!width || wanted === drawn) return;
    drawn = wanted;
    const none = facts.self_test?.sensor_is_off ? "The current sensor is faulty." : "Waiting for a pulse that overlaps no other, in play or from a test.";
    figure.replaceChildren(...(pulse ? currentFigure(pulse, width) : [make("p", "", none)]));
  };
}
