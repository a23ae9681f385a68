// The table of designs: one that scrolls under its headings, and for paper the same in pieces that fit the page.
/* global byId, input, make, swatch, breakable, state, scenario, isMain, cellIn, cellText, changeText, metricsInUse */
/* exported PAGE_ROWS, drawTable, markRows, figureCell */

/** @typedef {{sort: (column: string) => void, toggle: (design: Design) => void, point: (design: Design | null) => void}} TableActions */

const PAGE_ROWS = 100;
const PAPER_COLUMNS = 8;
/** @type {Map<Design, HTMLElement>} */
const tableRows = new Map();

/** @param {Design} design @param {Metric} metric @returns {string} */
function whyBlank(design, metric) {
  if (cellIn(design, "incomplete") === 1) return "not computed before the time limit, or does not apply";
  if (!isMain(design) && design.standing !== "hidden" && !metric.isAlways) return "computed only for the front, the baseline and each family's front";
  return "does not apply to this design";
}

/** Its title has every digit.
 * @param {Design} design @param {Metric} metric @returns {HTMLElement} */
function figureCell(design, metric) {
  const value = cellIn(design, metric.name);
  const cell = Object.assign(make("td", cellText(design, metric), metric.aim ? "aim" : ""), {title: value === null ? whyBlank(design, metric) : String(value)});
  if (changeText(design, metric)) cell.append(make("small", changeText(design, metric)));
  return cell;
}

/** @param {Design} design @returns {HTMLElement} */
function nameCell(design) {
  const cell = make("th", "", "text name");
  const label = cell.appendChild(make("label"));
  const words = make("span");
  words.appendChild(make("span", "", "design")).append(...breakable(design.name));
  if (design.isBaseline) words.append(" ", make("span", "baseline", "tag"));
  for (const alias of design.aliases) words.append(make("small", `= ${alias}`, "alias"));
  if (design.standing !== "front" && design.reason) words.append(make("small", design.reason, "reason"));
  label.append(swatch(design.style), words);
  cell.scope = "row";
  return cell;
}

/** @param {Design} design @param {Metric[]} metrics @returns {HTMLElement} */
function designRow(design, metrics) {
  const row = make("tr", "", design.standing);
  row.append(nameCell(design), ...metrics.map((metric) => figureCell(design, metric)));
  return row;
}

/** @param {Metric[]} metrics @param {TableActions} actions @returns {void} */
function drawTableHead(metrics, actions) {
  const heads = [{name: "design", label: "design", help: "its name, which any topofront command takes", aim: 0}, ...metrics].map(({name, label, help, aim}) => {
    const head = make("th", "", name === "design" ? "text name" : aim ? "aim" : "");
    head.append(Object.assign(make("button", label), {id: `sort-${name}`, title: `${name}: ${help}`, onclick: () => actions.sort(name)}));
    if (state.sortBy === name) head.setAttribute("aria-sort", state.descending ? "descending" : "ascending");
    return head;
  });
  const head = /** @type {HTMLTableElement} */ (byId("table")).createTHead();
  head.replaceChildren();
  head.insertRow().append(...heads);
}

/** Each piece repeats the names, and each page the headings and what is in view.
 * @param {Design[]} designs @param {Metric[]} metrics @returns {void} */
function drawPaperTables(designs, metrics) {
  const pieces = Math.ceil(metrics.length / PAPER_COLUMNS);
  const width = Math.ceil(metrics.length / pieces);
  byId("paper").replaceChildren(...Array.from({length: pieces}, (_, i) => {
    const own = metrics.slice(i * width, (i + 1) * width);
    const table = make("table");
    const title = [`Designs${pieces > 1 ? `, part ${i + 1} of ${pieces}` : ""}.`, byId("in-view").textContent].join(" ");
    table.createTHead().insertRow().append(Object.assign(make("th", title, "text title"), {colSpan: own.length + 1}));
    table.createTHead().insertRow().append(make("th", "design", "text name"), ...own.map(({label}) => make("th", label)));
    table.createTBody().append(...designs.map((design) => designRow(design, own)));
    return table;
  }));
}

/** @param {TableActions} actions @returns {void} */
function drawTable(actions) {
  const metrics = metricsInUse(scenario());
  state.page = Math.min(state.page, Math.max(0, Math.ceil(state.shown.length / PAGE_ROWS) - 1));
  const first = state.page * PAGE_ROWS;
  const designs = state.shown.slice(first, first + PAGE_ROWS);
  tableRows.clear();
  for (const design of designs) {
    const row = designRow(design, metrics);
    const box = Object.assign(make("input"), {type: "checkbox", autocomplete: "off", onchange: () => actions.toggle(design)});
    box.setAttribute("aria-label", `Compare ${design.name}`);
    /** @type {HTMLElement} */ (row.querySelector("label")).prepend(box);
    row.onmouseenter = box.onfocus = () => actions.point(design);
    row.onmouseleave = () => actions.point(null);
    tableRows.set(design, row);
  }
  drawTableHead(metrics, actions);
  /** @type {HTMLTableElement} */ (byId("table")).tBodies[0].replaceChildren(...tableRows.values());
  drawPaperTables(designs, designs.length > 0 ? metrics : []);
  byId("pager").hidden = state.shown.length <= PAGE_ROWS;
  input("previous").disabled = first === 0;
  input("next").disabled = first + PAGE_ROWS >= state.shown.length;
  byId("page").textContent = designs.length ? `Rows ${first + 1} to ${first + designs.length} of ${state.shown.length}.` : "No design matches.";
  const blanks = new Set(designs.flatMap((design) => metrics.filter(({name}) => cellIn(design, name) === null).map((metric) => whyBlank(design, metric))));
  byId("key").textContent = [
    designs.some((design) => cellIn(design, "estimated") !== null) ? "A ~ marks an estimate." : "",
    designs.some((design) => metrics.some((metric) => changeText(design, metric))) ? "The small figures are differences from the baseline." : "",
    blanks.size > 0 ? `A dash is a value that ${[...blanks].map((why) => why.replace(/^(not )?computed/, "was $&")).join(", or that ")}.` : "",
  ].join(" ").trim();
  byId("paper-key").textContent = `${byId("page").textContent} ${byId("key").textContent}`;
}

/** Shows which rows are compared, and which is pointed at.
 * @returns {void} */
function markRows() {
  tableRows.forEach((row, design) => {
    /** @type {HTMLInputElement} */ (row.querySelector("input")).checked = row.classList.toggle("chosen", state.chosen.includes(design));
    row.classList.toggle("pointed", design === state.pointed);
  });
}
