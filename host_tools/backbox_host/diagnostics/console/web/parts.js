// What the views share. Text goes into the page only as text nodes.

const byId = (id) => document.getElementById(id);
const machine = JSON.parse(byId("machine").textContent);

function make(name, className, ...children) {
  const element = document.createElement(name);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

function svg(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Shows `text`, or hides the element when there is none. */
function showText(id, text) {
  byId(id).hidden = !text;
  setText(byId(id), text || "");
}

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const drawnLists = new Map();

/**
 * Redraws what has changed in a list. Items with the same `keyOf` are one thing: its row keeps the focus, and
 * each part that looks as it did. When rows move, their buttons take no tap for a moment.
 */
function fill(id, items, toRow, ifEmpty, keyOf = (item) => JSON.stringify(item)) {
  const [list, text, before] = [byId(id), JSON.stringify([items, ifEmpty]), drawnLists.get(id)];
  if (before?.text === text) return;
  const keys = items.map((item) => keyOf(item));
  const old = (before?.keys ?? []).map((key, at) => ({ key, row: list.children[at] }));
  const focused = list.contains(document.activeElement) ? document.activeElement : null;
  const focusedRow = old.find(({ row }) => row.contains(focused))?.row;
  if (list.querySelector("button") && old.some(({ key }, at) => key !== keys[at])) rest(list);
  const rows = items.map((item, at) => {
    const [row, place] = [toRow(item, at), old.findIndex(({ key }) => key === keys[at])];
    return place < 0 ? row : updated(old.splice(place, 1)[0].row, row);
  });
  setChildren(list, rows.length ? rows : [make("li", "", ifEmpty)]);
  drawnLists.set(id, { text, keys });
  list.dataset.once = "";
  if (!focused || document.activeElement === focused) return;
  list.tabIndex = -1; // when its row has gone, the focus must not land on another's button
  ((focusedRow?.isConnected && focusedRow.querySelector("button")) || list).focus({ preventScroll: true });
}

/** Makes `row` look like `wanted`. */
function updated(row, wanted) {
  for (const name of row.getAttributeNames()) if (!wanted.hasAttribute(name)) row.removeAttribute(name);
  for (const { name, value } of wanted.attributes) if (row.getAttribute(name) !== value) row.setAttribute(name, value);
  setChildren(row, [...wanted.childNodes].map((part, at) => (part.isEqualNode(row.childNodes[at] ?? null) ? row.childNodes[at] : part)));
  return row;
}

/** As `replaceChildren`, but those that stay are left alone, so a tap that has begun on one still counts. */
function setChildren(parent, children) {
  for (const child of [...parent.childNodes]) if (!children.includes(child)) child.remove();
  children.forEach((child, at) => parent.childNodes[at] === child || parent.insertBefore(child, parent.childNodes[at] ?? null));
}

const WIRE_COLOURS = new Map(Object.entries({
  black: "#000", blk: "#000", brown: "#8a5226", brn: "#8a5226", red: "#e8303a", orange: "#ff8c1a", org: "#ff8c1a",
  yellow: "#ffe03d", yel: "#ffe03d", green: "#22b14c", grn: "#22b14c", blue: "#2f6bff", blu: "#2f6bff",
  violet: "#a04be0", vio: "#a04be0", purple: "#a04be0", grey: "#999", gray: "#999", gry: "#999",
  white: "#fff", wht: "#fff", pink: "#ff9ec7",
}));

/** A switch's or coil's pin and wire, with a swatch of the wire's colours. */
function wiring({ port, wire }) {
  const colours = wire.toLowerCase().split(/[^a-z]+/).filter((word) => WIRE_COLOURS.has(word));
  const stripes = colours.map((word) => {
    const stripe = make("i");
    stripe.style.background = WIRE_COLOURS.get(word);
    return stripe;
  });
  return make("small", "", port, stripes.length ? make("span", "wire", ...stripes) : " ", wire);
}

function flash(element) {
  element.animate([{ backgroundColor: "#ffdf3d", color: "#241c00", offset: 0 }], 350);
}

/** A count from the board, whose keys are the user's names. */
const countOf = (counts, name) => (Object.hasOwn(counts, name) ? counts[name] : 0);
const milliseconds = (us) => `${Number((us / 1000).toFixed(1))} ms`;
