// The controls. Each changes the state, and everything is then drawn from that, the controls too; so they cannot disagree.
/* global REPORT, PAGE_ROWS, plot, byId, input, make, swatch, state, scenario, isMain, metricsInUse, saveState, loadState, applyFilters */
/* global drawWords, drawPlot, drawRings, showTip, designNear, designBeside, drawTable, markRows, drawComparison */

const MOST_COMPARED = 7;
/** The boxes to tick, and what each sets.
 * @type {[string, "logX" | "logY" | "zoom" | "frontOnly"][]} */
const SWITCHES = [["log-x", "logX"], ["log-y", "logY"], ["zoom", "zoom"], ["front-only", "frontOnly"]];

/** @param {Design | null} design @param {boolean} withTip @returns {void} */
function pointAt(design, withTip) {
  state.pointed = design;
  drawRings();
  markRows();
  showTip(withTip ? design : null);
}

/** @param {Design[]} designs @returns {void} */
function choose(designs) {
  state.chosen = designs.slice(0, MOST_COMPARED);
  markRows();
  drawRings();
  drawComparison();
  if (designs.length > MOST_COMPARED) byId("chosen-count").append("; no more fit, so untick one");
  saveState();
}

/** @type {TableActions} */
const TABLE_ACTIONS = {
  sort(column) {
    const again = state.sortBy === column;
    change({descending: again && !state.descending, sortBy: again && state.descending ? "" : column, page: 0});
    byId(`sort-${column}`).focus({preventScroll: true});
  },
  toggle: (design) => choose(state.chosen.includes(design) ? state.chosen.filter((other) => other !== design) : [...state.chosen, design]),
  point: (design) => pointAt(design, false),
};

/** Compares a design of the plot, and turns the table to its row.
 * @param {Design | null} design @returns {void} */
function pick(design) {
  if (!design) return;
  state.page = Math.floor(state.shown.indexOf(design) / PAGE_ROWS);
  drawTable(TABLE_ACTIONS);
  TABLE_ACTIONS.toggle(design);
}

/** What differs from scenario to scenario.
 * @returns {void} */
function buildScenario() {
  const designs = scenario();
  drawWords();
  byId("explorer").hidden = designs.length === 0;
  byId("front-label").hidden = byId("zoom-label").hidden = designs.every(isMain) || !designs.some(({standing}) => standing === "front");
  for (const id of ["x", "y"]) byId(id).replaceChildren(...metricsInUse(designs).map(({name, label}) => new Option(label, name)));
  byId("legend").replaceChildren(...[...new Set(designs.map(({family}) => family))].map((family) => {
    const box = Object.assign(make("input"), {type: "checkbox", autocomplete: "off", value: family});
    box.onchange = () => change({hiddenFamilies: state.hiddenFamilies.filter((other) => other !== family).concat(box.checked ? [] : family), page: 0});
    const label = make("label");
    label.append(box, swatch(REPORT.styles[family]), family);
    return label;
  }));
}

/** @returns {void} */
function showControls() {
  input("scenario").value = String(REPORT.scenarios.indexOf(state.scenario));
  for (const id of /** @type {("x" | "y" | "filter")[]} */ (["x", "y", "filter"])) {
    if (input(id).value !== state[id]) input(id).value = state[id]; // or the caret would move
  }
  for (const [id, key] of SWITCHES) input(id).checked = state[key];
  for (const box of byId("legend").querySelectorAll("input")) box.checked = !state.hiddenFamilies.includes(box.value);
  byId("in-view").textContent = [
    state.scenario.name ? `Scenario: ${state.scenario.name}.` : "",
    state.filter.trim() ? `Filter: ${state.filter.trim()}.` : "",
    state.frontOnly ? "The front only." : "",
    state.hiddenFamilies.length > 0 ? `Without ${state.hiddenFamilies.join(", ")}.` : "",
  ].filter(Boolean).join(" ");
}

/** @returns {void} */
function refresh() {
  showControls();
  const problems = applyFilters();
  byId("filter-note").textContent = problems.join(" ");
  input("filter").setAttribute("aria-invalid", String(problems.length > 0));
  byId("tip").hidden = true;
  drawTable(TABLE_ACTIONS);
  markRows();
  drawComparison();
  if (byId("explorer").hidden) return;
  const onFront = state.shown.filter(({standing}) => standing === "front").length;
  const counts = `${state.shown.length} of ${scenario().length} designs shown${onFront > 0 ? `, ${onFront} of them rows of the front` : ""}.`;
  byId("status").textContent = [counts, ...drawPlot()].join(" ");
}

/** @param {Partial<typeof state>} changes @returns {void} */
function change(changes) {
  Object.assign(state, changes);
  refresh();
  saveState();
}

/** @returns {void} */
function followAddress() {
  loadState(new URLSearchParams(location.hash.slice(1)));
  buildScenario();
  refresh();
}

/** @returns {void} */
function connectControls() {
  document.title = byId("title").textContent = REPORT.title;
  byId("version").textContent = `topofront ${REPORT.version}`;
  byId("scenario-label").hidden = !REPORT.scenarios[0].name;
  byId("scenario").append(...REPORT.scenarios.map(({name}, i) => new Option(name, String(i))));
  byId("scenario").onchange = () => {
    const {chosen, filter} = state;
    loadState(new URLSearchParams({scenario: REPORT.scenarios[Number(input("scenario").value)].name, filter}));
    buildScenario();
    change({chosen});
  };
  for (const id of ["x", "y"]) byId(id).onchange = () => change({[id]: input(id).value});
  for (const [id, key] of SWITCHES) byId(id).onchange = () => change({[key]: input(id).checked});
  // Browsers ignore an address that changes with every key, so it waits for a pause.
  let pause = 0;
  byId("filter").oninput = () => {
    Object.assign(state, {filter: input("filter").value, page: 0});
    refresh();
    clearTimeout(pause);
    pause = setTimeout(saveState, 300);
  };
  byId("filter").onchange = saveState;
  for (const [id, step] of Object.entries({previous: -1, next: 1})) byId(id).onclick = () => change({page: state.page + step});
  byId("to-comparison").onclick = () => byId("comparison").scrollIntoView();
  byId("clear").onclick = () => {
    choose([]);
    plot.focus({preventScroll: true});
  };

  plot.addEventListener("mousemove", (event) => pointAt(designNear(event), true));
  plot.onmouseleave = plot.onblur = () => pointAt(null, false);
  plot.addEventListener("click", (event) => pick(designNear(event)));
  plot.addEventListener("keydown", (event) => {
    const step = Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft");
    if (step !== 0) pointAt(designBeside(step), true);
    if (event.key === "Enter" || event.key === " ") pick(state.pointed);
    if (event.key === "Escape") pointAt(null, false);
    if (step !== 0 || event.key === " ") event.preventDefault();
  });
  // On paper the charts are scaled as they are.
  window.onresize = () => matchMedia("print").matches || refresh();
  window.onhashchange = followAddress;
  window.onpageshow = showControls;
}

connectControls();
followAddress();
