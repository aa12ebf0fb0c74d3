// The coils' self-test: the range of each one's ohms beside the machine file's, and a verdict.

function selfTestWords({ sensor_is_off: isOff, is_testing: isTesting, results }) {
  if (isOff) return "The current sensor is faulty, so nothing is measured. See Faults.";
  if (isTesting) return "Measuring. Disarm to stop.";
  const named = (grade) => machine.sensing.coils.filter((_, at) => results[at]?.grade === grade).map(({ name }) => name);
  const [good, bad, unknown] = ["good", "bad", "unknown"].map(named);
  const counts = [[good.length, "good"], [bad.length, "faulty"], [unknown.length, "not known"]].filter(([n]) => n);
  const faulty = bad.length ? ` Faulty: ${bad.join(", ")}.` : "";
  if (counts.length) return `${counts.map((each) => each.join(" ")).join(", ")}, of ${results.length}.${faulty}`;
  return isArmed() ? "Each coil gets pulses that are too short to move it." : "Arm to measure.";
}

function selfTestView() {
  const rows = machine.sensing.coils.map(({ name, ohms }) => {
    const [measured, verdict, button] = [make("td", "ohms"), make("small"), make("button", "", "Test")];
    button.disabled = true;
    button.setAttribute("aria-label", `Test ${name}`);
    button.addEventListener("click", async () => (await order("measure", { coil: name })) && flash(button));
    const row = make("tr", "", make("td", "", name, verdict), measured, make("td", "ohms", ohms ?? "none"), make("td", "", button));
    byId("self-test-rows").append(row);
    return { row, measured, verdict, button };
  });
  byId("measure-all").addEventListener("click", () => order("measure-all"));

  return function update() {
    const test = facts.self_test;
    if (!test) return;
    const disabled = !isArmed() || test.sensor_is_off || test.is_testing;
    for (const button of byId("self-test").querySelectorAll("button")) if (button.disabled !== disabled) button.disabled = disabled;
    setText(byId("self-test-words"), selfTestWords(test));
    rows.forEach(({ row, measured, verdict }, at) => {
      const { ohms = "", grade = "", words = "" } = test.results[at] ?? {};
      if (row.className !== grade) row.className = grade;
      setText(measured, ohms);
      setText(verdict, words);
    });
  };
}
