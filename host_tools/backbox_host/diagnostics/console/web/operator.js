// Audits, settings and clearing. The page shows what the board says that it has, never what was asked for.

const BOOKS_MS = 10_000;

function operatorView() {
  const [dialog, field, choice] = [byId("ask"), byId("ask-number"), byId("ask-choice")];
  const [yes, reset, close] = [byId("ask-yes"), byId("ask-reset"), byId("ask-close")];
  let asked; // what the open dialog is about
  let readMs = -Infinity;
  let shownMs = 0;

  /** Its buttons are dead at first and after an answer, and it stays open: the second of two taps lands on nothing. */
  function open(title, detail, verb, about) {
    asked = about;
    setText(byId("ask-title"), title);
    setText(byId("ask-detail"), detail);
    setText(yes, verb);
    field.hidden = !about.setting || Boolean(about.setting.choices);
    choice.hidden = !about.setting?.choices;
    reset.hidden = !about.setting?.is_changed;
    show("", false);
    dialog.showModal();
    close.focus();
  }

  function show(answer, isDone) {
    shownMs = performance.now();
    setText(byId("ask-answer"), answer);
    setText(close, isDone ? "Close" : "Cancel");
    byId("ask-answer").classList.toggle("done", isDone);
    yes.disabled = reset.disabled = true;
    field.disabled = choice.disabled = isDone;
    const mine = shownMs;
    if (!isDone) setTimeout(() => mine === shownMs && (yes.disabled = reset.disabled = false), DOUBLE_TAP_MS);
  }

  async function send(action, details) {
    const about = asked;
    shownMs = performance.now();
    yes.disabled = reset.disabled = true;
    let [answer, isDone] = ["", true];
    try {
      answer = await post(action, details);
    } catch (error) {
      isDone = false;
      answer = error.name === "Error" ? error.message : "The console did not answer. Look at the figures before you try again.";
    }
    if (about === asked) show(answer, isDone);
    readMs = -Infinity;
  }

  function edit(setting) {
    const { label, value, least, most, step, choices } = setting;
    choice.replaceChildren(...(choices ?? []).map(([number, words]) => new Option(words, number, false, number === value)));
    Object.assign(field, { min: least, max: most, step, value });
    open(label, `${setting.range_text} The machine file says ${setting.file_text}.`.trim(), "Save", { setting });
  }

  function settingRow(setting) {
    const name = make("span", "", setting.label, setting.is_changed ? make("small", "", `The machine file says ${setting.file_text}`) : "");
    const button = make("button", "", name, make("b", "", setting.text));
    button.addEventListener("click", () => edit(setting));
    return make("li", "", button);
  }

  const auditRow = ({ label, since_clearing_text, life_text }) =>
    make("tr", "", make("th", "", label), make("td", "", since_clearing_text), make("td", "", life_text));

  function showPart(name) {
    for (const tab of document.querySelectorAll("[data-book]")) {
      tab.setAttribute("aria-pressed", tab.dataset.book === name);
      byId(tab.dataset.book).hidden = tab.dataset.book !== name;
    }
  }

  for (const tab of document.querySelectorAll("[data-book]")) tab.addEventListener("click", () => showPart(tab.dataset.book));
  showPart("audit-table");
  for (const { name, label, detail } of machine.actions) {
    const button = make("button", "", label, make("small", "", detail));
    button.addEventListener("click", () => open(`${label}?`, detail, label, { name }));
    byId("action-list").append(button);
  }
  yes.addEventListener("click", () => {
    const { setting, name } = asked;
    if (setting) send("set", { name: setting.name, value: (setting.choices ? choice : field).value });
    else send("operate", { name });
  });
  field.addEventListener("keydown", ({ key }) => key === "Enter" && yes.click());
  reset.addEventListener("click", () => send("reset", { name: asked.setting.name }));
  close.addEventListener("click", () => dialog.close());
  addEventListener("popstate", () => dialog.close());

  return function update({ facts: { books } }) {
    const inGame = Boolean(facts.state?.ball); // reading holds the rules up, so in a game it is done only on opening
    if (shownView !== "operator" || document.hidden) readMs = -Infinity;
    else if (readMs < 0 || (!inGame && performance.now() - readMs > BOOKS_MS)) {
      readMs = performance.now();
      post("read-books").catch(() => {}); // the red bar tells of a lost link
    }
    showText("books-trouble", facts.books?.trouble ?? (inGame && "A game is on. These figures follow when it ends."));
    if (!books?.audits) return;
    setText(byId("credits"), books.credits);
    fill("audit-rows", books.audits, auditRow, "None yet.");
    fill("setting-list", books.settings, settingRow, "None.", ({ name }) => name);
  };
}
