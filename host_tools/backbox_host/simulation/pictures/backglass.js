"use strict";

/** As `frameViewer`, for the segment displays and reels from `scores_html`. */
function scoresViewer(root) {
  const rolls = !matchMedia("(prefers-reduced-motion: reduce)").matches;

  /** As the board's driver does it: a comma, or a point after the last digit, is the point of the digit before it. */
  function segmentDisplay(display) {
    const shapes = new Map(Object.entries(JSON.parse(display.dataset.shapes)));
    const digits = [...display.children];
    let shown;
    return function show({ segments = {} }) {
      const text = Object.hasOwn(segments, display.dataset.segments) ? segments[display.dataset.segments] : "";
      if (text === shown) return;
      display.setAttribute("aria-label", (shown = text));
      const cells = text.match(/.,?/gsu) ?? [];
      const characters = cells.map((cell) => [...cell][0]);
      digits.forEach((digit, at) => {
        const point = cells[at]?.endsWith(",") || (at === digits.length - 1 && cells[at + 1] === ".") ? "p" : "";
        const lit = (shapes.get(characters[at] ?? " ") ?? shapes.get("?")) + point;
        for (const segment of digit.children) segment.classList.toggle("on", lit.includes(segment.dataset.segment));
      });
    };
  }

  function reelRow(row) {
    const faces = [...row.querySelectorAll(".reel b")];
    return function show({ reels = {} }) {
      const digits = Object.hasOwn(reels, row.dataset.reels) ? reels[row.dataset.reels] : "";
      faces.forEach((face, at) => {
        const digit = digits[at] ?? "?";
        if (face.textContent === digit) return;
        face.textContent = digit;
        if (rolls) face.animate([{ transform: "translateY(60%)", offset: 0 }], 70);
      });
    };
  }

  /** The first line of the board's own screen has the player and the ball, and its third any message, such as TILT. */
  function turn(line) {
    return function show({ lines = [] }) {
      const text = [lines[0], lines[2]].map((each = "") => each.trim().replace(/ {2,}/g, "  ")).join("\n");
      if (line.textContent !== text) line.textContent = text;
    };
  }

  const all = (selector) => [...root.querySelectorAll(selector)];
  const parts = [...all("[data-segments]").map(segmentDisplay), ...all("[data-reels]").map(reelRow), ...all("[data-turn]").map(turn)];
  return (frame) => parts.forEach((show) => show(frame));
}
