// What the page says of a scenario: its brief, the prices at which its choice flips, what its columns mean, and the notes of its search.
/* global byId, make, state, scenario, metricsInUse */
/* exported drawWords */

/** @param {Contest} contest @returns {HTMLElement} */
function contestTable({title, rival, rows}) {
  const table = make("table");
  table.createCaption().textContent = `${title}.`;
  const heads = ["part", "price", "spent by the cheapest", `spent by the ${rival}`, "these two change places if this price alone"];
  /** @param {"th" | "td"} tag @param {string[]} texts @returns {HTMLElement[]} */
  const cells = (tag, texts) => texts.map((text, i) => make(tag, text, i === 0 || i === heads.length - 1 ? "text" : ""));
  table.createTHead().insertRow().append(...cells("th", heads));
  const body = table.createTBody();
  for (const row of rows) body.insertRow().append(...cells("td", row));
  return table;
}

/** @returns {void} */
function drawWords() {
  const {brief, contests, notes} = state.scenario;
  byId("brief").replaceChildren(...brief.flatMap(([heading, text]) => [make("dt", heading), make("dd", text)]));
  byId("prices").hidden = contests.length === 0;
  byId("contests").replaceChildren(...contests.map(contestTable));
  byId("terms").replaceChildren(...metricsInUse(scenario()).flatMap(({name, label, help}) => [make("dt", label), make("dd", `${help} (${name})`)]));
  byId("searched").hidden = notes.length === 0;
  byId("notes").replaceChildren(...notes.map((note) => make("li", note)));
}
