// The filter: words of a design's name, and bounds on its metrics and parameters.
/* global REPORT, state, scenario, cellIn, numberIn, isMain */
/* exported applyFilters */

/** @typedef {(design: Design) => boolean} Test */

/** @type {Record<string, number>} */
const MULTIPLES = {"": 1, "%": 0.01, k: 1e3, m: 1e6, b: 1e9, g: 1e9, w: 1, kw: 1e3, mw: 1e6};

/** A term that is not understood. */
class FilterProblem extends Error {}

/** A figure with decimals or a multiple stands for all that round to it.
 * @param {string} text @returns {{value: number, slack: number} | null} */
function parseFigure(text) {
  const found = /^[$\u20ac\u00a3\u00a5]?(\d{1,3}(?:[,_']\d{3})+|\d*)(?:\.(\d+))?(e[+-]?\d+)?(%|[km]?w|[kmbg])?$/.exec(text);
  if (!found || (!found[1] && !found[2])) return null;
  const [, whole, decimals = "", exponent = "", multiple = ""] = found;
  const power = Number(exponent.slice(1)) + Math.round(Math.log10(MULTIPLES[multiple]));
  return {value: Number(`0${whole.replace(/\D/g, "")}.${decimals}e${power}`), slack: decimals || multiple ? 10 ** (power - decimals.length) / 2 : 0};
}

/** @param {string} a @param {string} b @returns {number} */
function editDistance(a, b) {
  let row = Array.from({length: b.length + 1}, (_, i) => i);
  for (const letter of a) {
    const next = [row[0] + 1];
    for (let i = 0; i < b.length; ++i) next.push(Math.min(next[i] + 1, row[i + 1] + 1, row[i] + Number(letter !== b[i])));
    row = next;
  }
  return row[b.length];
}

/** @param {string} word @param {string[]} known @returns {string} a question, if one of those is near it */
function guess(word, known) {
  const [nearest] = known.sort((a, b) => editDistance(word, a) - editDistance(word, b));
  return nearest && editDistance(word, nearest) <= word.length / 2 ? `; did you mean "${nearest}"?` : "";
}

/** The columns, by each name that a reader may use.
 * @returns {Map<string, string>} */
function filterNames() {
  const parameters = REPORT.columns.filter((column) => column.startsWith("param_"));
  return new Map(/** @type {[string, string][]} */ ([
    ...state.scenario.metrics.map(({name, label}) => [label.replace(/ \(.*/, "").toLowerCase(), name]),
    ["servers", "endpoints"],
    ...parameters.map((column) => [column.slice("param_".length).toLowerCase(), column]),
    ...REPORT.columns.map((column) => [column.toLowerCase(), column]),
  ]));
}

/** Its own, and for a parameter those that its other names give.
 * @param {Design} design @param {string} column @returns {string[]} */
function valuesIn(design, column) {
  const key = column.replace(/^param_/, "").toLowerCase();
  const others = design.aliases.flatMap((alias) => `family=${alias}`.toLowerCase().split(/[:,]/)).filter((piece) => piece.startsWith(`${key}=`));
  const own = cellIn(design, column);
  return (own === null ? [] : [String(own).toLowerCase()]).concat(others.map((piece) => piece.slice(key.length + 1)));
}

/** @param {string} name @param {string} relation @param {string} text @returns {Test} */
function boundTest(name, relation, text) {
  const names = filterNames();
  const column = names.get(name);
  if (!column) {
    throw new FilterProblem(`this report has no metric or parameter "${name}"${guess(name, [...names.keys()])}`);
  }
  const metric = state.scenario.metrics.find((one) => one.name === column);
  const bound = parseFigure(text);
  const isEquality = relation === "=" || relation === "!=";
  if (!bound && text && isEquality && !metric && !/^[\d.,]+$/.test(text)) return (design) => valuesIn(design, column).some((value) => (value === text) === (relation === "="));
  if (!bound) throw new FilterProblem("it needs a number, such as 48, 15,000, 0.5, 50% or 12M");
  if (metric && metric.form === "share" && bound.value > 4 && !text.endsWith("%")) throw new FilterProblem(`that is a share, so write ${text}%`);
  /** @param {number} value @returns {boolean} */
  const holds = (value) => {
    if (isEquality) return (Math.abs(value - bound.value) <= bound.slack) === (relation === "=");
    return (relation.startsWith("<") ? value < bound.value : value > bound.value) || (relation.endsWith("=") && value === bound.value);
  };
  return (design) => valuesIn(design, column).map(Number).some(holds);
}

/** @param {string} term @returns {Test} */
function testFor(term) {
  const [, name, relation, text] = /^([^<>=!:]*)([<>=!]+)(.*)$/.exec(term) || [];
  if (relation && (!name || !["<", "<=", ">", ">=", "=", "!="].includes(relation))) throw new FilterProblem("write a bound such as radix<=48");
  if (relation) return boundTest(name, relation, text);
  /** @type {Test} */
  const isNamed = (design) => [design.name, ...design.aliases].some((own) => own.toLowerCase().includes(term)) || (design.isBaseline && term === "baseline");
  if (scenario().some(isNamed)) return isNamed;
  if (filterNames().has(term)) throw new FilterProblem(`give it a bound, such as ${term}<=48`);
  throw new FilterProblem(`no design here has that in its name${guess(term, Object.keys(REPORT.styles))}`);
}

/** @param {string} filter @returns {string[]} */
function termsOf(filter) {
  let text = filter.toLowerCase().replace(/\u2264|=</g, "<=").replace(/\u2265|=>/g, ">=").replace(/\u2260|<>(?!=)/g, "!=").replace(/==/g, "=")
    .replace(/\s*([<>=!]+)\s*/g, "$1").replace(/(\d)\s+(%|[km]?w\b)/g, "$1$2");
  const spaced = [...filterNames()].filter(([name]) => name.includes(" ")).sort(([a], [b]) => b.length - a.length);
  for (const [label, column] of spaced) text = text.split(label).join(column);
  return text.split(/\s+/).flatMap((word) => (word.startsWith("file:") ? [word] : word.split(/[:,;](?=[a-z]|$)/))).filter((term) => term && term !== "and");
}

/** Sets state.shown, in the table's order. A term that is not understood is left out.
 * @returns {string[]} what is wrong with those */
function applyFilters() {
  /** @type {string[]} */
  const problems = [];
  /** A design need only be of one of the families that are named.
   * @type {Test[]} */
  const families = [];
  /** @type {Test[]} */
  const tests = termsOf(state.filter).flatMap((term) => {
    try {
      if (!Object.keys(REPORT.styles).includes(term)) return [testFor(term)];
      families.push(testFor(term));
      return families.length > 1 ? [] : [(/** @type {Design} */ design) => families.some((test) => test(design))];
    } catch (error) {
      if (!(error instanceof FilterProblem)) throw error;
      problems.push(`"${term}" is not understood, and is ignored: ${error.message.replace(/[^?]$/, "$&.")}`);
      return [];
    }
  });
  state.shown = scenario().filter((design) => (isMain(design) || !state.frontOnly) && !state.hiddenFamilies.includes(design.family) && tests.every((test) => test(design)));
  const sign = state.descending ? -1 : 1;
  const byName = new Intl.Collator("en", {numeric: true}).compare;
  if (state.sortBy === "design") {
    state.shown.sort((a, b) => sign * byName(a.name, b.name));
  } else if (state.sortBy) {
    state.shown.sort((a, b) => {
      const [x, y] = [numberIn(a, state.sortBy), numberIn(b, state.sortBy)];
      return isNaN(x) || isNaN(y) ? Number(isNaN(x)) - Number(isNaN(y)) : sign * (x - y);
    });
  }
  return problems;
}
