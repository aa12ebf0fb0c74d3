"use strict";

const DMD_WIDTH = 128;
const DMD_HEIGHT = 32;

/** Base64 of deflated dots, as a list of rows. A dot is 0xRGB. */
async function unpackRows(packed) {
  const dots = new Uint16Array(await inflated(packed).arrayBuffer());
  return Array.from({ length: dots.length / DMD_WIDTH }, (_, row) => dots.subarray(row * DMD_WIDTH, (row + 1) * DMD_WIDTH));
}

/** As `frameViewer`, for a canvas from `dmd_html`. It only lights the dots that the frame's `dmd`, 32 rows, gives it. */
function dmdViewer(canvas) {
  const sized = (width, height) => Object.assign(document.createElement("canvas"), { width, height });
  const picture = new ImageData(DMD_WIDTH, DMD_HEIGHT);
  const small = sized(DMD_WIDTH, DMD_HEIGHT);
  const pen = canvas.getContext("2d");
  let shown, roundDots;

  /** Each dot gets a whole number of the screen's pixels, or the grid would shimmer. */
  function fit(width) {
    const pitch = Math.max(1, Math.floor((width * devicePixelRatio) / DMD_WIDTH));
    Object.assign(canvas, { width: pitch * DMD_WIDTH, height: pitch * DMD_HEIGHT });
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    const dot = sized(pitch, pitch).getContext("2d");
    if (pitch > 4) dot.arc(pitch / 2, pitch / 2, 0.43 * pitch, 0, 2 * Math.PI);
    else if (pitch > 2) dot.arc((pitch - 1) / 2, (pitch - 1) / 2, 0.5 * pitch, 0, 2 * Math.PI); // off centre, to leave a gap
    else dot.rect(0, 0, pitch, pitch); // there is no room for one
    dot.fill();
    roundDots = pen.createPattern(dot.canvas, "repeat");
    paint();
  }

  function paint() {
    const whole = [0, 0, canvas.width, canvas.height];
    const lay = (how, alpha, isSmooth) => Object.assign(pen, { globalCompositeOperation: how, globalAlpha: alpha, imageSmoothingEnabled: isSmooth });
    lay("copy", 1, false).drawImage(small, ...whole);
    lay("lighten", 1, false).fillStyle = "#17171b"; // a dot that is off
    pen.fillRect(...whole);
    lay("destination-in", 1, false).fillStyle = roundDots;
    pen.fillRect(...whole);
    lay("screen", 0.3, true).drawImage(small, ...whole); // the glow
  }

  new ResizeObserver(([{ contentRect }]) => contentRect.width && requestAnimationFrame(() => fit(contentRect.width))).observe(canvas.parentNode);
  return function show({ dmd, lines = [] }) {
    const words = lines.map((line) => line.trim()).filter(Boolean).join(", ") || "The display";
    if (canvas.ariaLabel !== words) canvas.ariaLabel = words;
    if (!dmd || dmd === shown) return;
    (shown = dmd).forEach((row, y) =>
      row.forEach((dot, x) => {
        const at = 4 * (y * DMD_WIDTH + x);
        for (let part = 0; part < 3; part++) picture.data[at + part] = 17 * ((dot >> (8 - 4 * part)) & 15);
        picture.data[at + 3] = 255;
      }),
    );
    small.getContext("2d").putImageData(picture, 0, 0);
    if (roundDots) paint();
  };
}
