"use strict";
// Axes and markers on a canvas, for the scatter plot and the path lengths.
/* exported Chart, drawMarker, formatNumber */

/** @param {number} value @returns {string} */
function formatNumber(value) {
  if (value !== 0 && Math.abs(value) < 1e-3) return value.toExponential(2);
  return value.toLocaleString("en-US", Math.abs(value) >= 1e4 ? {maximumFractionDigits: 0} : {maximumSignificantDigits: 5});
}

/** The same shapes as in the SVG pictures; the first is a circle.
 * @type {number[][][]} */
const OUTLINES = [
  [],
  [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
  [[0, -1.25], [1.15, 0.85], [-1.15, 0.85]],
  [[0, -1.3], [1.2, 0], [0, 1.3], [-1.2, 0]],
  [[0, 1.25], [1.15, -0.85], [-1.15, -0.85]],
];

/** Fills a marker, and leaves its path for an outline.
 * @param {CanvasRenderingContext2D} pen @param {number} x @param {number} y @param {number} radius
 * @param {number} series @returns {void} */
function drawMarker(pen, x, y, radius, series) {
  const outline = OUTLINES[series % OUTLINES.length];
  pen.beginPath();
  if (outline.length === 0) pen.arc(x, y, radius, 0, 2 * Math.PI);
  for (const [dx, dy] of outline) pen.lineTo(x + dx * radius, y + dy * radius);
  pen.closePath();
  pen.fill();
}

class Scale {
  /** @param {number[]} values @param {boolean} log @param {number} from @param {number} to */
  constructor(values, log, from, to) {
    this.log = log;
    this.from = from;
    this.to = to;
    this.whole = values.every(Number.isInteger);
    const least = values.length ? this.warp(values.reduce((a, b) => Math.min(a, b))) : 0;
    const most = values.length ? this.warp(values.reduce((a, b) => Math.max(a, b))) : 1;
    const margin = most - least > 1e-9 * Math.abs(most) ? (most - least) * 0.05 : Math.max(Math.abs(most) * 0.1, 0.5);
    this.low = least - margin;
    this.high = most + margin;
  }

  /** @param {number} value @returns {number} */
  warp(value) {
    return this.log ? Math.log10(value) : value;
  }

  /** @param {number} value @returns {number} */
  place(value) {
    return this.from + ((this.warp(value) - this.low) / (this.high - this.low)) * (this.to - this.from);
  }

  /** Round numbers within the scale.
   * @returns {number[]} */
  ticks() {
    const decades = this.log && this.high - this.low > 1;
    const [low, high] = this.log && !decades ? [10 ** this.low, 10 ** this.high] : [this.low, this.high];
    const rough = (high - low) / Math.max(4, Math.abs(this.to - this.from) / 100);
    const power = 10 ** Math.floor(Math.log10(rough));
    const round = power * ([1, 2, 5].find((factor) => rough <= 1.2 * factor * power) || 10);
    const step = decades || this.whole ? Math.max(round, 1) : round;
    const marks = Array.from({length: 40}, (_, i) => (Math.floor(low / step) + i) * step);
    const values = decades ? marks.flatMap((mark) => (rough < 0.5 ? [1, 2, 5] : [1]).map((m) => m * 10 ** mark)) : marks;
    return values.filter((value) => this.warp(value) >= this.low && this.warp(value) <= this.high);
  }
}

/** @typedef {{values: number[], label: string, log: boolean}} AxisRequest */

class Chart {
  /** Clears the canvas and draws the axes.
   * @param {HTMLCanvasElement} canvas @param {AxisRequest} across @param {AxisRequest} up */
  constructor(canvas, across, up) {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const sharpness = Math.max(2, window.devicePixelRatio); // also for print
    canvas.width = width * sharpness;
    canvas.height = height * sharpness;
    const pen = (this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")));
    pen.scale(sharpness, sharpness);
    const [left, right, top, bottom] = [84, width - 24, 8, height - 46];
    this.x = new Scale(across.values, across.log, left, right);
    this.y = new Scale(up.values, up.log, bottom, top);
    /** @param {number} value @returns {string} */
    const tick = (value) => (value >= 1e12 ? value.toExponential(1) : value >= 1e6 ? `${formatNumber(value / 1e6)}M` : formatNumber(value));
    pen.font = "13px system-ui, Helvetica, Arial, sans-serif";
    pen.fillStyle = "#e6e6e6";
    for (const value of this.x.ticks()) pen.fillRect(this.x.place(value), top, 1, bottom - top);
    for (const value of this.y.ticks()) pen.fillRect(left, this.y.place(value), right - left, 1);
    pen.fillStyle = "#333";
    pen.fillRect(left, top, 1, bottom - top);
    pen.fillRect(left, bottom, right - left, 1);
    pen.textAlign = "right";
    for (const value of this.y.ticks()) pen.fillText(tick(value), left - 6, this.y.place(value) + 4);
    pen.textAlign = "center";
    for (const value of this.x.ticks()) pen.fillText(tick(value), this.x.place(value), bottom + 18);
    pen.fillText(across.label, (left + right) / 2, height - 6);
    pen.save();
    pen.translate(14, (top + bottom) / 2);
    pen.rotate(-Math.PI / 2);
    pen.fillText(up.label, 0, 0);
    pen.restore();
  }
}
