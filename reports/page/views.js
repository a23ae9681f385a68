// The plot, the table and the comparison, and the controls that link them.
/* global Chart, drawMarker, byId, input, make, swatch, colour, cellText, numberIn, columnOf, applyFilters */
/* global REPORT, DESIGNS, METRICS, DESIGN, ON_FRONT, SCENARIO, state */

const PAGE_ROWS = 100;
const MOST_COMPARED = 7;
const plot = /** @type {HTMLCanvasElement} */ (byId("plot"));
/** From left to right.
 * @type {{design: Design, x: number, y: number}[]} */
let dots = [];
/** The plot without its rings, so that pointing need not draw every design again. */
const backdrop = make("canvas");
/** @type {Map<Design, HTMLElement>} */
const tableRows = new Map();

/** @returns {void} */
function drawPlot() {
  const axes = ["x", "y"].map((id) => ({column: Number(input(id).value), log: input(`log-${id}`).checked}));
  const drawn = state.shown.filter((design) => axes.every(({column, log}) => numberIn(design, column) > (log ? 0 : -Infinity)));
  const [across, up] = axes.map(({column, log}) => ({values: drawn.map((design) => numberIn(design, column)), label: REPORT.columns[column].label, log}));
  const {pen, x, y} = new Chart(plot, across, up);
  dots = drawn.map((design, i) => ({design, x: x.place(across.values[i]), y: y.place(up.values[i])})).sort((a, b) => a.x - b.x);
  pen.strokeStyle = "#fff";
  for (const front of [false, true]) {
    const covered = new Set();
    pen.globalAlpha = front ? 1 : 0.25;
    for (const dot of dots) {
      const spot = (Math.round(dot.x / 2) * 4096 + Math.round(dot.y / 2)) * 256 + dot.design.family;
      if (dot.design.onFront !== front || covered.has(spot)) continue;
      covered.add(spot);
      pen.fillStyle = colour(dot.design.family);
      drawMarker(pen, dot.x, dot.y, front ? 6 : 2.8, dot.design.family);
      if (front) pen.stroke();
    }
  }
  backdrop.width = plot.width;
  backdrop.height = plot.height;
  /** @type {CanvasRenderingContext2D} */ (backdrop.getContext("2d")).drawImage(plot, 0, 0);
  drawRings();
  const onFront = state.shown.filter((design) => design.onFront).length;
  const unplotted = state.shown.length - drawn.length;
  byId("status").textContent = `${state.shown.length} of ${DESIGNS.length} designs shown, ${onFront} on the front` +
    (ON_FRONT < 0 ? "" : " (large marks)") + (unplotted ? `; ${unplotted} have no place on these axes` : "") +
    ". Click a mark or tick a row to compare. ~ marks an estimate.";
}

/** Rings the chosen designs and the one pointed at.
 * @returns {void} */
function drawRings() {
  const pen = /** @type {CanvasRenderingContext2D} */ (plot.getContext("2d"));
  pen.clearRect(0, 0, plot.width, plot.height);
  pen.drawImage(backdrop, 0, 0, plot.clientWidth, plot.clientHeight);
  pen.strokeStyle = "#222";
  pen.lineWidth = 2;
  for (const dot of dots.filter(({design}) => design === state.pointed || state.chosen.includes(design))) {
    pen.beginPath();
    pen.arc(dot.x, dot.y, 11, 0, 2 * Math.PI);
    pen.stroke();
  }
}

/** @param {Design | null} design @param {boolean} withTip @returns {void} */
function pointAt(design, withTip) {
  state.pointed = design;
  drawRings();
  tableRows.forEach((row, own) => row.classList.toggle("pointed", own === design));
  const dot = dots.find((candidate) => candidate.design === design);
  const tip = byId("tip");
  tip.hidden = !dot || !withTip;
  if (!dot) return;
  const wanted = ["nodes", "endpoints", "radix", "diameter", "mean_path", ...REPORT.objectives].map(columnOf).concat([Number(input("x").value), Number(input("y").value)]);
  const lines = METRICS.filter((i) => wanted.includes(i)).map((i) => `${REPORT.columns[i].name}: ${cellText(dot.design, i)}`);
  tip.textContent = [dot.design.name, dot.design.onFront ? "on the front" : "dominated", ...lines].join("\n");
  tip.style.left = `${Math.max(0, dot.x > plot.clientWidth / 2 ? dot.x - tip.offsetWidth - 16 : dot.x + 16)}px`;
  tip.style.top = `${Math.max(0, Math.min(dot.y - 20, plot.clientHeight - tip.offsetHeight))}px`;
}

/** The front wins a close call.
 * @param {MouseEvent} event @returns {Design | null} */
function designNear(event) {
  let nearest = null;
  let least = 14;
  for (const {design, x, y} of dots) {
    const distance = Math.hypot(x - event.offsetX, y - event.offsetY) + (design.onFront ? 0 : 6);
    if (distance < least) [nearest, least] = [design, distance];
  }
  return nearest;
}

/** @param {Design} design @returns {void} */
function toggle(design) {
  state.chosen = state.chosen.includes(design) ? state.chosen.filter((other) => other !== design) : [...state.chosen, design].slice(-MOST_COMPARED);
  showChoice();
}

/** Adds a design from the plot, and turns the table to its row.
 * @param {Design | null} design @returns {void} */
function pick(design) {
  if (!design) return;
  state.page = Math.floor(state.shown.indexOf(design) / PAGE_ROWS);
  drawTable();
  toggle(design);
}

/** @returns {void} */
function showChoice() {
  tableRows.forEach((row, design) => {
    /** @type {HTMLInputElement} */ (row.querySelector("input")).checked = row.classList.toggle("chosen", state.chosen.includes(design));
  });
  drawRings();
  byId("comparison").hidden = state.chosen.length === 0;
  if (state.chosen.length > 0) drawComparison();
}

/** @returns {void} */
function drawComparison() {
  const table = /** @type {HTMLTableElement} */ (byId("compare"));
  table.replaceChildren();
  const heads = state.chosen.map((design, i) => {
    const head = make("th");
    head.append(swatch(i), make("br"), ...design.name.split(/(?=[:,])/).flatMap((piece) => [make("wbr"), piece]));
    return head;
  });
  table.createTHead().insertRow().append(make("td"), ...heads);
  const body = table.createTBody();
  for (const column of METRICS.filter((i) => state.chosen.some((design) => design.cells[i] !== null))) {
    body.insertRow().append(make("th", REPORT.columns[column].name, "text"), ...state.chosen.map((design) => make("td", cellText(design, column))));
  }
  const points = state.chosen.flatMap((design) => design.paths || []);
  const {pen, x, y} = new Chart(/** @type {HTMLCanvasElement} */ (byId("paths")),
    {values: points.map(([hops]) => hops), label: "distance (hops)", log: false},
    {values: [0, ...points.map(([, share]) => 100 * share)], label: "share of pairs (%)", log: false});
  pen.lineWidth = 2;
  state.chosen.forEach((design, i) => {
    const line = (design.paths || []).map(([hops, share]) => [x.place(hops), y.place(100 * share)]);
    pen.strokeStyle = pen.fillStyle = colour(i);
    pen.beginPath();
    for (const [left, top] of line) pen.lineTo(left, top);
    pen.stroke();
    for (const [left, top] of line) drawMarker(pen, left, top, 4, i);
  });
  const missing = state.chosen.filter((design) => !design.paths).map((design) => design.name);
  byId("paths-note").textContent = missing.length ? `Not stored in this page; run: topofront hist ${missing.join(" ")}` : "";
}

/** @returns {void} */
function drawTable() {
  const first = state.page * PAGE_ROWS;
  const designs = state.shown.slice(first, first + PAGE_ROWS);
  tableRows.clear();
  for (const design of designs) {
    const row = make("tr", "", design.onFront ? "front" : "dominated");
    const box = Object.assign(make("input"), {type: "checkbox", onchange: () => toggle(design)});
    box.setAttribute("aria-label", `Compare ${design.name}`);
    row.insertCell().append(box);
    row.append(make("td", design.name, "text design"), ...METRICS.map((column) => make("td", cellText(design, column))));
    row.onmouseenter = box.onfocus = () => pointAt(design, false);
    row.onmouseleave = () => pointAt(null, false);
    tableRows.set(design, row);
  }
  /** @type {HTMLTableElement} */ (byId("table")).tBodies[0].replaceChildren(...tableRows.values());
  input("previous").disabled = first === 0;
  input("next").disabled = first + PAGE_ROWS >= state.shown.length;
  byId("page").textContent = designs.length ? `Rows ${first + 1} to ${first + designs.length} of ${state.shown.length}. topofront ${REPORT.version}` : "No design matches.";
}

/** @returns {void} */
function refresh() {
  applyFilters();
  state.page = 0;
  byId("tip").hidden = true;
  drawTable();
  if (METRICS.length > 0) drawPlot();
  showChoice();
}

/** @returns {void} */
function buildTableHead() {
  const heads = [DESIGN, ...METRICS].map((column) => {
    const head = make("th", "", column === DESIGN ? "text" : "");
    const button = head.appendChild(make("button", REPORT.columns[column].name));
    button.title = REPORT.columns[column].help;
    button.onclick = () => {
      state.descending = state.sortColumn === column && !state.descending;
      state.sortColumn = column;
      heads.forEach((other) => other.removeAttribute("aria-sort"));
      head.setAttribute("aria-sort", state.descending ? "descending" : "ascending");
      refresh();
    };
    return head;
  });
  /** @type {HTMLTableElement} */ (byId("table")).createTHead().insertRow().append(make("td"), ...heads);
}

/** Shows the part of the question that belongs to the scenario in view.
 * @returns {void} */
function showAbout() {
  let owner = input("scenario").value;
  const own = REPORT.about.filter(([item, text]) => (item === "scenario" ? ((owner = text), false) : owner === input("scenario").value && item !== "families"));
  byId("about").textContent = own.map(([item, text]) => (["constraint", "objectives"].includes(item) ? text : `${item}: ${text}`)).join(" \u00b7 ");
}

/** @returns {void} */
function buildControls() {
  document.title = byId("title").textContent = REPORT.title;
  byId("scenario-label").hidden = SCENARIO < 0;
  byId("front-label").hidden = ON_FRONT < 0;
  for (const name of SCENARIO < 0 ? [] : new Set(REPORT.rows.map((cells) => String(cells[SCENARIO])))) byId("scenario").append(new Option(name, name));
  for (const [id, name] of [["x", REPORT.x], ["y", REPORT.y]]) {
    for (const i of METRICS) byId(id).append(new Option(REPORT.columns[i].name, String(i), false, i === columnOf(name)));
    const values = DESIGNS.map((design) => numberIn(design, columnOf(name))).filter((value) => !isNaN(value));
    const least = values.reduce((a, b) => Math.min(a, b), Infinity);
    input(`log-${id}`).checked = least > 0 && values.some((value) => value > 30 * least);
  }
  REPORT.families.forEach((family, i) => {
    const box = Object.assign(make("input"), {type: "checkbox", checked: true});
    box.onchange = () => {
      state.hiddenFamilies[box.checked ? "delete" : "add"](i);
      refresh();
    };
    byId("legend").appendChild(make("label")).append(box, swatch(i), family);
  });
  for (const id of ["x", "y", "log-x", "log-y"]) byId(id).onchange = drawPlot;
  for (const id of ["filter", "front-only", "scenario"]) byId(id).oninput = byId(id).onchange = refresh;
  byId("filter").onchange = null;
  byId("scenario").addEventListener("change", showAbout);
  for (const [id, step] of Object.entries({previous: -1, next: 1})) {
    byId(id).onclick = () => {
      state.page += step;
      drawTable();
      showChoice();
    };
  }
  byId("clear").onclick = () => {
    state.chosen = [];
    showChoice();
    plot.focus();
  };
}

plot.addEventListener("mousemove", (event) => pointAt(designNear(event), true));
plot.onmouseleave = plot.onblur = () => pointAt(null, false);
plot.addEventListener("click", (event) => pick(designNear(event)));
plot.addEventListener("keydown", (event) => {
  const step = Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft");
  const at = dots.findIndex((dot) => dot.design === state.pointed);
  if (step !== 0 && dots.length > 0) pointAt(dots[Math.min(Math.max(at + step, 0), dots.length - 1)].design, true);
  if (event.key === "Enter" || event.key === " ") pick(state.pointed);
  if (event.key === "Escape") pointAt(null, false);
  if (step !== 0 || event.key === " ") event.preventDefault();
});
window.onresize = () => {
  if (METRICS.length > 0) drawPlot();
  if (state.chosen.length > 0) drawComparison();
};

buildControls();
buildTableHead();
showAbout();
refresh();
