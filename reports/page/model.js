// The report's data, and what the reader has chosen to see. Users' text only ever reaches the page through textContent.
/* global drawMarker, formatFigure, formatChange */
/* exported byId, input, make, swatch, colour, breakable, cellIn, numberIn, cellText, changeText, isMain, scenario, metricsInUse, state, saveState, loadState */

/**
 * @typedef {{name: string, label: string, help: string, form: string, aim: number, isLeading: boolean, isAlways: boolean}} Metric
 *   aim is 1 for an objective that is maximized, and -1 for one that is minimized
 * @typedef {{title: string, rival: string, rows: string[][]}} Contest
 * @typedef {{name: string, currency: string, x: string, y: string, notes: string[], metrics: Metric[], brief: string[][],
 *   contests: Contest[], front: number[][]}} Scenario
 *   front has the exact front's values in the objectives, which are the first metrics
 * @typedef {string | number | null} Cell
 * @typedef {{scenario: Scenario, standing: string, isBaseline: boolean, reason: string, aliases: string[], cells: Cell[],
 *   paths: number[][] | null, name: string, family: string, style: number}} Design
 * @typedef {{title: string, version: string, palette: string[], styles: Record<string, number>, columns: string[],
 *   scenarios: Scenario[]}} Head
 */

/** @param {string} id @returns {HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id @returns {HTMLInputElement} */
const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {{head: Head, rows: [number, string, boolean, string, string[], Cell[], number[][] | null][]}} */
const DATA = JSON.parse(byId("data").textContent || "");
const REPORT = DATA.head;
const COLUMNS = new Map(REPORT.columns.map((name, i) => [name, i]));

/** @param {{cells: Cell[]}} design @param {string} column @returns {Cell} */
const cellIn = (design, column) => (COLUMNS.has(column) ? design.cells[Number(COLUMNS.get(column))] : null);

/** In the order in which a buyer reads them.
 * @type {Design[]} */
const DESIGNS = DATA.rows.map(([place, standing, isBaseline, reason, aliases, cells, paths]) => {
  const family = String(cellIn({cells}, "family"));
  return {scenario: REPORT.scenarios[place], standing, isBaseline, reason, aliases, cells, paths,
    name: String(cellIn({cells}, "design")), family, style: REPORT.styles[family]};
});

const state = {
  scenario: REPORT.scenarios[0],
  filter: "",
  x: "",
  y: "",
  logX: false,
  logY: false,
  zoom: true,
  frontOnly: false,
  /** @type {string[]} */ hiddenFamilies: [],
  sortBy: "",
  descending: false,
  page: 0,
  /** @type {Design[]} */ chosen: [],
  /** @type {Design[]} */ shown: [],
  /** @type {Design | null} */ pointed: null,
};

/** @returns {Design[]} those of the scenario in view */
const scenario = () => DESIGNS.filter((design) => design.scenario === state.scenario);

/** Whether the report is about it.
 * @param {Design} design @returns {boolean} */
const isMain = (design) => design.standing === "front" || design.standing === "listed" || design.isBaseline;

/** @param {Design} design @param {string} column @returns {number} NaN for an empty cell */
const numberIn = (design, column) => (cellIn(design, column) === null ? NaN : Number(cellIn(design, column)));

/** @param {Design[]} designs @returns {Metric[]} those that have a value for any of them */
const metricsInUse = (designs) => state.scenario.metrics.filter(({name}) => designs.some((design) => cellIn(design, name) !== null));

/** The address holds the view, so that Back, a reload and a bookmark all return to it.
 * @returns {void} */
function saveState() {
  const {filter, x, y, logX, logY, zoom, frontOnly, hiddenFamilies, sortBy, descending, page} = state;
  const view = {scenario: state.scenario.name, filter, x, y, logX, logY, zoom, frontOnly, hiddenFamilies, sortBy, descending, page,
    chosen: state.chosen.map((design) => [design.scenario.name, design.name].join("\n")).join("\t")};
  history.replaceState(null, "", `#${new URLSearchParams(Object.entries(view).map(([key, value]) => [key, String(value)]))}`);
}

/** Whatever the address lacks, or this report does not have, takes its default.
 * @param {URLSearchParams} view @returns {void} */
function loadState(view) {
  /** @param {string} key @param {boolean} usual @returns {boolean} */
  const truth = (key, usual) => (view.has(key) ? view.get(key) === "true" : usual);
  state.scenario = REPORT.scenarios.find(({name}) => name === view.get("scenario")) || REPORT.scenarios[0];
  const designs = scenario();
  const known = metricsInUse(designs).map(({name}) => name);
  const [x, y] = /** @type {("x" | "y")[]} */ (["x", "y"]).map((id) => known.find((name) => name === view.get(id)) || state.scenario[id]);
  const [logX, logY] = [x, y].map((name) => {
    const values = designs.filter(isMain).map((design) => numberIn(design, name)).filter((value) => !isNaN(value));
    const least = values.reduce((a, b) => Math.min(a, b), Infinity);
    return least > 0 && values.some((value) => value > 30 * least);
  });
  const chosen = (view.get("chosen") || "").split("\t").filter(Boolean)
    .flatMap((key) => DESIGNS.find((design) => key === `${design.scenario.name}\n${design.name}`) || []);
  Object.assign(state, {x, y, chosen, filter: view.get("filter") || "", logX: truth("logX", logX), logY: truth("logY", logY),
    zoom: truth("zoom", true), frontOnly: truth("frontOnly", false), hiddenFamilies: (view.get("hiddenFamilies") || "").split(",").filter(Boolean),
    sortBy: ["design", ...known].find((name) => name === view.get("sortBy")) || "", descending: truth("descending", false),
    page: Math.max(0, Math.floor(Number(view.get("page"))) || 0)});
}

/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} [text] @param {string} [className] @returns {HTMLElementTagNameMap[Tag]} */
function make(tag, text = "", className = "") {
  const element = document.createElement(tag);
  element.textContent = text;
  element.className = className;
  return element;
}

/** A design's name, which may break after each of its parameters.
 * @param {string} name @returns {(string | HTMLElement)[]} */
const breakable = (name) => name.replace(/[:,]/g, "$&\0").split("\0").flatMap((piece) => [piece, make("wbr")]);

/** @param {number} style @returns {string} */
const colour = (style) => REPORT.palette[style % REPORT.palette.length];

/** A family's marker, on a line if a dash is given.
 * @param {number} style @param {number[]} [dash] @returns {HTMLCanvasElement} */
function swatch(style, dash) {
  const canvas = Object.assign(make("canvas", "", dash ? "swatch lined" : "swatch"), {width: dash ? 112 : 32, height: 32});
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(2, 2);
  Object.assign(pen, {fillStyle: colour(style), strokeStyle: colour(style), lineWidth: 2});
  if (dash) {
    pen.setLineDash(dash);
    pen.moveTo(0, 8);
    pen.lineTo(56, 8);
    pen.stroke();
  }
  drawMarker(pen, canvas.width / 4, 8, 5.5, style);
  return canvas;
}

/** @param {Design} design @param {string} column @returns {string} */
const estimateMark = (design, column) => (String(cellIn(design, "estimated")).split(" ").includes(column) ? "~" : "");

/** An estimate gets a tilde. A number that no double holds keeps its digits.
 * @param {Design} design @param {Metric} metric @returns {string} */
function cellText(design, {name, form}) {
  const cell = cellIn(design, name);
  if (cell === null) return "\u2013";
  return estimateMark(design, name) + (typeof cell === "number" ? formatFigure(cell, form, design.scenario.currency) : cell);
}

/** @param {Design} design @param {Metric} metric @returns {string} its difference from the baseline, with a tilde if only that is an estimate */
function changeText(design, {name}) {
  const column = `${name}_vs_baseline`;
  return design.isBaseline || cellIn(design, column) === null ? "" : (estimateMark(design, name) ? "" : estimateMark(design, column)) + formatChange(numberIn(design, column));
}
