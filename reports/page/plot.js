// The scatter plot, and what pointing at it shows.
/* global Chart, drawMarker, formatFigure, byId, make, colour, state, isMain, numberIn, cellText, changeText, metricsInUse */
/* exported drawPlot, drawRings, showTip, designNear, designBeside */

/** @typedef {{design: Design, x: number, y: number}} Dot */

const MOST_LABELS = 24;
const plot = /** @type {HTMLCanvasElement} */ (byId("plot"));
/** From left to right.
 * @type {Dot[]} */
let dots = [];
/** The plot without its rings, so that pointing need not draw every design again. */
const backdrop = make("canvas");

/** When zoomed and not filtered, an axis holds the front and the baseline, and the other designs that lie near them.
 * @param {Design[]} designs @param {Metric} metric @param {boolean} log @returns {AxisRequest} */
function axisOf(designs, {name, label, form, aim}, log) {
  const main = (state.zoom && !state.filter.trim() && designs.some(({standing}) => standing === "front") ? designs.filter(isMain) : []).map((design) => numberIn(design, name));
  const [least, most] = [main.reduce((a, b) => Math.min(a, b), Infinity), main.reduce((a, b) => Math.max(a, b), -Infinity)];
  const reach = Math.max((most - least) / 4, most / 40);
  const values = designs.map((design) => numberIn(design, name)).filter((value) => main.length === 0 || (value >= least - reach && value <= most + reach));
  /** @param {number} value @returns {string} */
  const tick = (value) => (form === "number" && value >= 1e8 ? Number(value.toPrecision(4)).toExponential() : formatFigure(value, form, state.scenario.currency, 3));
  return {values, log, label: label + ["; less is better", "", "; more is better"][aim + 1], tick};
}

/** Draws the edge of what the exact front achieves, if both axes are objectives.
 * @param {Chart} chart @param {Metric} across @param {Metric} up @returns {boolean} whether there is one */
function drawFront(chart, across, up) {
  /** @type {number[][]} */
  const steps = [];
  if (across.aim === 0 || up.aim === 0 || across === up) return false;
  const [i, j] = [across, up].map((metric) => state.scenario.metrics.indexOf(metric));
  const front = state.scenario.front.map((values) => [chart.x.place(values[i]), chart.y.place(values[j])]).filter((at) => at.every(isFinite));
  for (const [x, y] of front.sort((a, b) => across.aim * (b[0] - a[0]) || up.aim * (a[1] - b[1]))) {
    const last = steps[steps.length - 1];
    if (last && up.aim * (last[1] - y) <= 0) continue;
    steps.push(...(last ? [[x, last[1]]] : []), [x, y]);
  }
  const {pen, area} = chart;
  pen.save();
  pen.beginPath();
  pen.rect(area.left, area.top, area.right - area.left, area.bottom - area.top);
  pen.clip();
  Object.assign(pen, {strokeStyle: "#777", lineWidth: 1.5});
  chart.line(steps);
  pen.restore();
  steps.slice(1, 2000).forEach((corner, k) => chart.keepClear(steps[k], corner, 1));
  return steps.length > 1;
}

/** @param {CanvasRenderingContext2D} pen @param {Dot} dot @param {number} radius @returns {void} */
function drawRing(pen, {x, y}, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.stroke();
}

/** A design that misses a constraint is hollow.
 * @param {CanvasRenderingContext2D} pen @param {(design: Design) => boolean} isLarge @returns {void} */
function drawMarks(pen, isLarge) {
  for (const large of [false, true]) {
    const covered = new Set();
    pen.globalAlpha = large ? 1 : dots.length > 300 ? 0.25 : 0.55;
    for (const dot of dots) {
      const {style, standing, isBaseline} = dot.design;
      const spot = (Math.round(dot.x / 2) * 4096 + Math.round(dot.y / 2)) * 256 + style;
      if (isLarge(dot.design) !== large || (covered.has(spot) && !isBaseline)) continue;
      covered.add(spot);
      const isHollow = standing === "infeasible";
      Object.assign(pen, {fillStyle: isHollow ? "#fff" : colour(style), strokeStyle: isHollow ? colour(style) : "#fff", lineWidth: isHollow ? 2 : 1});
      drawMarker(pen, dot.x, dot.y, large ? 6 : dots.length > 300 ? 2.8 : 4, style);
      if (large || isHollow) pen.stroke();
      pen.strokeStyle = "#222";
      if (isBaseline) drawRing(pen, dot, 10);
    }
  }
}

/** The baseline and the ends of the front go first, so that they are sure of room.
 * @param {Chart} chart @param {Dot[]} large @returns {void} */
function drawLabels(chart, large) {
  const others = large.filter(({design}) => !design.isBaseline);
  for (const {x, y} of dots.length <= 3 * MOST_LABELS ? dots : large.slice(0, 2000)) chart.keepClear([x, y], [x, y], 8);
  for (const {x, y} of large.slice(0, MOST_LABELS)) chart.keepClear([x - 10, y - 22], [x + 10, y - 12], 0); // for a compared design's number
  for (const {design, x, y} of [...large.filter((dot) => dot.design.isBaseline), ...others.slice(-1), ...others.slice(0, -1)].slice(0, MOST_LABELS))
    chart.label(x, y, [(design.isBaseline ? "baseline: " : "") + design.name, ...design.aliases.slice(0, 3).map((alias) => `= ${alias}`)]);
}

/** @returns {string[]} what a reader must know of it */
function drawPlot() {
  const [across, up] = [state.x, state.y].map((name) => /** @type {Metric} */ (state.scenario.metrics.find((metric) => metric.name === name)));
  const placed = state.shown.filter((design) => numberIn(design, state.x) > (state.logX ? 0 : -Infinity) && numberIn(design, state.y) > (state.logY ? 0 : -Infinity));
  const chart = new Chart(plot, axisOf(placed, across, state.logX), axisOf(placed, up, state.logY));
  dots = placed.map((design) => ({design, x: chart.x.place(numberIn(design, state.x)), y: chart.y.place(numberIn(design, state.y))}))
    .filter(({x, y}) => chart.holds(x, y)).sort((a, b) => a.x - b.x);
  const hasLine = dots.length > 0 && drawFront(chart, across, up);
  const isFew = dots.length <= MOST_LABELS / 2 && !dots.some(({design}) => design.standing === "front");
  drawLabels(chart, dots.filter(({design}) => isFew || isMain(design)));
  drawMarks(chart.pen, (design) => isFew || isMain(design));
  Object.assign(backdrop, {width: plot.width, height: plot.height});
  /** @type {CanvasRenderingContext2D} */ (backdrop.getContext("2d")).drawImage(plot, 0, 0);
  drawRings();
  return [
    hasLine ? "The line is the exact front." : "",
    hasLine && state.scenario.metrics.filter(({aim}) => aim).length > 2 ? "Rows of the front that lie off it are better in another objective." : "",
    dots.some(({design}) => design.isBaseline) ? "A ring marks the baseline." : "",
    dots.some(({design}) => design.standing === "infeasible") ? "A hollow mark misses a constraint." : "",
    placed.length > dots.length ? `${(placed.length - dots.length).toLocaleString("en-US")} lie outside this zoom.` : "",
    state.shown.length > placed.length ? `${state.shown.length - placed.length} have no place on these axes.` : "",
  ].filter(Boolean);
}

/** Rings the design pointed at, and numbers the compared ones.
 * @returns {void} */
function drawRings() {
  const pen = /** @type {CanvasRenderingContext2D} */ (plot.getContext("2d"));
  pen.save();
  pen.resetTransform();
  pen.clearRect(0, 0, plot.width, plot.height);
  pen.drawImage(backdrop, 0, 0);
  pen.restore();
  for (const dot of dots.filter(({design}) => design === state.pointed || state.chosen.includes(design))) {
    Object.assign(pen, {strokeStyle: "#e6a700", fillStyle: "#222", lineWidth: 2, textAlign: "center", font: "bold 12px system-ui, sans-serif"});
    if (dot.design === state.pointed) drawRing(pen, dot, 13);
    if (state.chosen.includes(dot.design)) pen.fillText(`[${state.chosen.indexOf(dot.design) + 1}]`, dot.x, dot.y - 12);
  }
}

/** @param {Design | null} design @returns {void} */
function showTip(design) {
  const dot = dots.find((candidate) => candidate.design === design);
  const tip = byId("tip");
  tip.hidden = !dot;
  if (!dot || !design) return;
  const told = ["nodes", "endpoints", "mean_path", state.x, state.y];
  const lines = metricsInUse([design]).filter(({name, isLeading}) => isLeading || told.includes(name))
    .map((metric) => `${metric.label}: ${cellText(design, metric)}  ${changeText(design, metric)}`.trim());
  tip.textContent = [design.name, ...design.aliases.map((alias) => `= ${alias}`), design.reason, ...lines].filter(Boolean).join("\n");
  tip.style.left = `${Math.max(0, dot.x > plot.clientWidth / 2 ? dot.x - tip.offsetWidth - 16 : dot.x + 16)}px`;
  tip.style.top = `${Math.max(0, Math.min(dot.y - 20, plot.clientHeight - tip.offsetHeight))}px`;
}

/** The front wins a close call.
 * @param {MouseEvent} event @returns {Design | null} */
function designNear(event) {
  let nearest = null;
  let least = 14;
  for (const {design, x, y} of dots) {
    const distance = Math.hypot(x - event.offsetX, y - event.offsetY) + (isMain(design) ? 0 : 6);
    if (distance < least) [nearest, least] = [design, distance];
  }
  return nearest;
}

/** @param {number} step to the right of the one pointed at @returns {Design | null} */
function designBeside(step) {
  const at = dots.findIndex((dot) => dot.design === state.pointed);
  return dots.length > 0 ? dots[Math.min(Math.max(at + step, 0), dots.length - 1)].design : null;
}
