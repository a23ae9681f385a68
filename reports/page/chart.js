// Axes, markers and labels on a canvas, for the scatter plot and the path lengths.
/* exported Chart, drawMarker */

/** The same shapes as in the SVG pictures; the first is a circle.
 * @type {number[][][]} */
const OUTLINES = [
  [],
  [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
  [[0, -1.25], [1.15, 0.85], [-1.15, 0.85]],
  [[0, -1.3], [1.2, 0], [0, 1.3], [-1.2, 0]],
  [[0, -0.5], [0.65, -1.15], [1.15, -0.65], [0.5, 0], [1.15, 0.65], [0.65, 1.15], [0, 0.5], [-0.65, 1.15], [-1.15, 0.65], [-0.5, 0],
    [-1.15, -0.65], [-0.65, -1.15]],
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
  /** @param {AxisRequest} request @param {number} from @param {number} to */
  constructor({values, log}, from, to) {
    this.log = log;
    this.from = from;
    this.to = to;
    this.whole = values.every(Number.isInteger);
    const least = values.length ? this.warp(values.reduce((a, b) => Math.min(a, b))) : 0;
    const most = values.length ? this.warp(values.reduce((a, b) => Math.max(a, b))) : 1;
    // At least 5% of the values, or differences within a solver's noise would look large.
    const span = most - least;
    const margin = Math.max(span * 0.08, ((log ? Math.log10(1.05) : 0.05 * most) - span) / 2, span === 0 && this.whole ? 0.5 : 0);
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
    const rough = (high - low) / Math.max(4, Math.abs(this.to - this.from) / (this.to > this.from ? 110 : 55));
    const power = 10 ** Math.floor(Math.log10(rough));
    const round = power * ([1, 2, 5].find((factor) => rough <= 1.2 * factor * power) || 10);
    const step = decades || this.whole ? Math.max(round, 1) : round;
    const marks = Array.from({length: 40}, (_, i) => (Math.floor(low / step) + i) * step);
    const values = decades ? marks.flatMap((mark) => (rough < 0.5 ? [1, 2, 5] : [1]).map((m) => m * 10 ** mark)) : marks;
    return values.filter((value) => this.warp(value) >= this.low && this.warp(value) <= this.high);
  }
}

/**
 * @typedef {{values: number[], label: string, log: boolean, tick: (value: number) => string}} AxisRequest
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 */

class Chart {
  /** Clears the canvas and draws the axes.
   * @param {HTMLCanvasElement} canvas @param {AxisRequest} across @param {AxisRequest} up */
  constructor(canvas, across, up) {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const sharpness = Math.max(2, window.devicePixelRatio); // also for print
    canvas.width = Math.max(1, width * sharpness);
    canvas.height = Math.max(1, height * sharpness);
    const pen = (this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")));
    pen.scale(sharpness, sharpness);
    const [left, right, top, bottom] = [92, width - 24, 8, height - 46];
    this.area = {left, top, right, bottom};
    /** What labels must not cover.
     * @type {Box[]} */
    this.taken = [];
    this.x = new Scale(across, left, right);
    this.y = new Scale(up, bottom, top);
    pen.font = "13px system-ui, Helvetica, Arial, sans-serif";
    pen.fillStyle = "#e6e6e6";
    for (const value of this.x.ticks()) pen.fillRect(this.x.place(value), top, 1, bottom - top);
    for (const value of this.y.ticks()) pen.fillRect(left, this.y.place(value), right - left, 1);
    pen.fillStyle = "#333";
    pen.fillRect(left, top, 1, bottom - top);
    pen.fillRect(left, bottom, right - left, 1);
    pen.textAlign = "right";
    for (const value of this.y.ticks()) pen.fillText(up.tick(value), left - 6, this.y.place(value) + 4);
    pen.textAlign = "center";
    for (const value of this.x.ticks()) pen.fillText(across.tick(value), this.x.place(value), bottom + 18);
    pen.fillText(across.label, (left + right) / 2, height - 6);
    pen.save();
    pen.translate(14, (top + bottom) / 2);
    pen.rotate(-Math.PI / 2);
    pen.fillText(up.label, 0, 0);
    pen.restore();
  }

  /** @param {number} x @param {number} y @returns {boolean} */
  holds(x, y) {
    return x >= this.area.left && x <= this.area.right && y >= this.area.top && y <= this.area.bottom;
  }

  /** Keeps labels off the box around two points.
   * @param {number[]} from @param {number[]} to @param {number} margin @returns {void} */
  keepClear([x, y], [u, v], margin) {
    this.taken.push({left: Math.min(x, u) - margin, top: Math.min(y, v) - margin, right: Math.max(x, u) + margin, bottom: Math.max(y, v) + margin});
  }

  /** Writes the lines as near the point as there is room, if there is any.
   * @param {number} x @param {number} y @param {string[]} lines @returns {void} */
  label(x, y, lines) {
    const pen = this.pen;
    pen.font = "12px system-ui, Helvetica, Arial, sans-serif";
    const [width, height] = [Math.max(...lines.map((line) => pen.measureText(line).width)), 15 * lines.length];
    for (const gap of [15, 26, 44, 64, 90, 120]) {
      for (const [dx, dy] of [[1, 0], [-1, 0], [1, 1], [-1, -1], [1, -1], [-1, 1], [0, -1], [0, 1]]) {
        const reach = dx && dy ? 0.7 * gap : gap;
        const centred = Math.max(this.area.left, Math.min(x - width / 2, this.area.right - width - 1));
        const [left, top] = [dx ? x + dx * reach + ((dx - 1) * width) / 2 : centred, y + dy * reach + ((dy - 1) * height) / 2];
        const [right, bottom] = [left + width, top + height];
        if (!this.holds(left, top) || !this.holds(right, bottom) ||
          this.taken.some((box) => left < box.right && box.left < right && top < box.bottom && box.top < bottom)) continue;
        this.taken.push({left, top, right, bottom});
        Object.assign(pen, {fillStyle: "#222", strokeStyle: "#888", lineWidth: 0.7, textAlign: dx < 0 ? "right" : "left"});
        lines.forEach((line, i) => pen.fillText(line, dx < 0 ? right : left, top + 11 + 15 * i));
        if (gap > 15) this.line([[x, y], [x + dx * reach, y + dy * reach]]);
        return;
      }
    }
  }

  /** @param {number[][]} points on the canvas @returns {void} */
  line(points) {
    this.pen.beginPath();
    for (const [x, y] of points) this.pen.lineTo(x, y);
    this.pen.stroke();
  }
}
