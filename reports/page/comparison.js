// The chosen designs side by side, with their path lengths. Each keeps its family's colour and marker.
/* global Chart, drawMarker, formatNumber, byId, make, swatch, colour, breakable, state, metricsInUse, figureCell */
/* exported drawComparison */

/** They tell apart the lines of one colour. */
const DASHES = [[], [9, 5], [2, 4], [12, 4, 2, 4], [5, 9], [18, 5], [2, 3, 2, 9]];

/** @param {number} place among the chosen @returns {number[]} */
const dashOf = (place) => DASHES[state.chosen.slice(0, place).filter(({style}) => colour(style) === colour(state.chosen[place].style)).length % DASHES.length];

/** @returns {void} */
function drawPaths() {
  const points = state.chosen.flatMap((design) => design.paths || []);
  const chart = new Chart(/** @type {HTMLCanvasElement} */ (byId("paths")),
    {values: points.map(([hops]) => hops), label: "distance (hops)", log: false, tick: (value) => formatNumber(value, 6)},
    {values: [0, ...points.map(([, share]) => 100 * share)], label: "share of pairs", log: false, tick: (value) => `${formatNumber(value, 6)}%`});
  state.chosen.forEach(({paths, style}, i) => {
    const line = (paths || []).map(([hops, share]) => [chart.x.place(hops), chart.y.place(100 * share)]);
    Object.assign(chart.pen, {strokeStyle: colour(style), fillStyle: colour(style), lineWidth: 2});
    chart.pen.setLineDash(dashOf(i));
    chart.line(line);
    for (const [left, top] of line) drawMarker(chart.pen, left, top, 4, style);
  });
  byId("paths-legend").replaceChildren(...state.chosen.map(({name, style}, i) => {
    const key = make("span");
    key.append(swatch(style, dashOf(i)), ` [${i + 1}] ${name}`);
    return key;
  }));
  const missing = state.chosen.filter((design) => !design.paths).map((design) => design.name);
  byId("paths-note").textContent = missing.length ? `Not stored in this page; run: topofront hist ${missing.join(" ")}` : "";
}

/** @returns {void} */
function drawComparison() {
  byId("comparison").hidden = byId("chosen").hidden = state.chosen.length === 0;
  if (state.chosen.length === 0) return;
  byId("chosen-count").textContent = `${state.chosen.length} chosen`;
  const heads = state.chosen.map((design, i) => {
    const head = make("th");
    head.append(make("span", `[${i + 1}] `), swatch(design.style));
    head.appendChild(make("div", "", "design")).append(...breakable(design.name));
    const notes = [design.isBaseline ? "baseline" : "", design.scenario === state.scenario ? "" : `in ${design.scenario.name}`, design.reason];
    head.appendChild(make("small")).append(...breakable(notes.filter(Boolean).join("; ")));
    return head;
  });
  const table = /** @type {HTMLTableElement} */ (byId("compare"));
  table.replaceChildren();
  table.style.maxWidth = `${16 + 22 * heads.length}em`;
  table.createTHead().insertRow().append(make("td"), ...heads);
  const body = table.createTBody();
  for (const metric of metricsInUse(state.chosen))
    body.insertRow().append(make("th", metric.label, "text"), ...state.chosen.map((design) => figureCell(design, metric)));
  drawPaths();
}
