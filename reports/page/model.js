// The report's data, and which of its designs the controls leave showing. Users' text only ever
// reaches the page through textContent.
/* global drawMarker, formatNumber */
/* exported byId, input, make, swatch, colour, cellText, numberIn, columnOf, METRICS, state, applyFilters */

/**
 * @typedef {{name: string, label: string, help: string, isMetric: boolean}} Column
 * @typedef {string | number | null} Cell
 * @typedef {{cells: Cell[], name: string, family: number, onFront: boolean, paths: number[][] | null}} Design
 * @typedef {{title: string, version: string, x: string, y: string, palette: string[], families: string[],
 *   objectives: string[], about: string[][], columns: Column[], rows: Cell[][], paths: (number[][] | null)[]}} Report
 */

/** @param {string} id @returns {HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id @returns {HTMLInputElement} */
const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {Report} */
const REPORT = JSON.parse(byId("data").textContent || "");
/** @param {string} name @returns {number} -1 if there is none */
const columnOf = (name) => REPORT.columns.findIndex((column) => column.name === name);
const [DESIGN, FAMILY, ON_FRONT, SCENARIO, ESTIMATED] = ["design", "family", "on_front", "scenario", "estimated"].map(columnOf);

/** @type {Design[]} */
const DESIGNS = REPORT.rows.map((cells, i) => ({
  cells,
  name: String(cells[DESIGN]),
  family: REPORT.families.indexOf(String(cells[FAMILY])),
  onFront: ON_FRONT < 0 || cells[ON_FRONT] === 1,
  paths: REPORT.paths[i],
}));

/** The metrics that have a value somewhere. */
const METRICS = REPORT.columns.map((_, i) => i).filter((i) => REPORT.columns[i].isMetric && REPORT.rows.some((cells) => cells[i] !== null));

const state = {
  /** @type {Design[]} */ shown: [],
  /** @type {Design[]} */ chosen: [],
  /** @type {Design | null} */ pointed: null,
  /** @type {Set<number>} */ hiddenFamilies: new Set(),
  sortColumn: -1,
  descending: false,
  page: 0,
};

/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} [text] @param {string} [className] @returns {HTMLElementTagNameMap[Tag]} */
function make(tag, text = "", className = "") {
  const element = document.createElement(tag);
  element.textContent = text;
  element.className = className;
  return element;
}

/** @param {number} series @returns {string} */
const colour = (series) => REPORT.palette[series % REPORT.palette.length];

/** @param {number} series @returns {HTMLCanvasElement} */
function swatch(series) {
  const canvas = make("canvas", "", "swatch");
  canvas.width = canvas.height = 32;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = colour(series);
  drawMarker(pen, 16, 16, 11, series);
  return canvas;
}

/** @param {Design} design @param {number} column @returns {number} NaN for an empty cell */
const numberIn = (design, column) => (design.cells[column] === null ? NaN : Number(design.cells[column]));

/** An estimate gets a tilde.
 * @param {Design} design @param {number} column @returns {string} */
function cellText(design, column) {
  const cell = design.cells[column];
  const estimated = String(design.cells[ESTIMATED]).split(" ").includes(REPORT.columns[column].name);
  return cell === null ? "" : (estimated ? "~" : "") + (typeof cell === "number" ? formatNumber(cell) : cell);
}

/** A word is a bound such as radix<=48, or else part of a design's name.
 * @param {string} word @returns {(design: Design) => boolean} */
function testFor(word) {
  const [, name, relation, text] = /^(\w+)(<=|>=|<|>|=)([\d.e+-]+)$/.exec(word) || [];
  const column = columnOf(name);
  if (!METRICS.includes(column)) return (design) => design.name.toLowerCase().includes(word);
  const bound = Number(text);
  return (design) => {
    const value = numberIn(design, column);
    return (relation.includes("<") && value < bound) || (relation.includes(">") && value > bound) || (relation.includes("=") && value === bound);
  };
}

/** Sets state.shown, in the table's order.
 * @returns {void} */
function applyFilters() {
  const tests = input("filter").value.toLowerCase().replace(/\s*([<>=]+)\s*/g, "$1").split(/\s+/).filter(Boolean).map(testFor);
  const frontOnly = input("front-only").checked;
  const scenario = input("scenario").value;
  state.shown = DESIGNS.filter((design) => (design.onFront || !frontOnly) && !state.hiddenFamilies.has(design.family) &&
    (SCENARIO < 0 || String(design.cells[SCENARIO]) === scenario) && tests.every((test) => test(design)));
  const column = state.sortColumn;
  const sign = state.descending ? -1 : 1;
  const byName = new Intl.Collator("en", {numeric: true}).compare;
  state.shown.sort((a, b) => {
    if (column < 0) return Number(b.onFront) - Number(a.onFront);
    if (column === DESIGN) return sign * byName(a.name, b.name);
    const [x, y] = [numberIn(a, column), numberIn(b, column)];
    return isNaN(x) || isNaN(y) ? Number(isNaN(x)) - Number(isNaN(y)) : sign * (x - y);
  });
}
