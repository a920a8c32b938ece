"use strict";

const { details, examples } = JSON.parse(document.getElementById("results").textContent);
const byId = (id) => document.getElementById(id);
const fixed = (value) => (value === null ? "–" : value.toFixed(1));

// Children that are strings become text nodes, so data is never read as markup.
function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

const figure = (...children) => element("td", { className: "n" }, ...children);

function fill(table, caption, heads, rows) {
  const cells = heads.map((head, n) => element("th", { className: n ? "n" : "" }, head));
  table.replaceChildren(
    element("caption", {}, caption),
    element("thead", {}, element("tr", {}, ...cells)),
    element("tbody", {}, ...rows),
  );
}

let chosenSystem = 0;

function showMetrics() {
  const systems = details[byId("target").value].filter((s) => s.train === byId("source").value);
  const rows = systems.map((system, n) => {
    const scores = system.metrics.map(({ mean, sd, low, high, doubt }) =>
      figure(
        sd === null ? fixed(mean) : `${fixed(mean)} ± ${fixed(sd)}`,
        doubt ? element("abbr", { title: doubt }, "†") : "",
        element("small", {}, low === null ? "" : `${fixed(low)} – ${fixed(high)}`),
      ),
    );
    const name = element("td", {}, element("button", {}, system.name));
    return element("tr", { onclick: () => choose(n) }, name, ...scores);
  });
  function choose(chosen) {
    chosenSystem = chosen;
    rows.forEach((row, n) => (row.querySelector("button").ariaPressed = String(n === chosen)));
    showConfusion(systems[chosen]);
  }
  const { metrics } = systems[0];
  const caption = metrics[0].sd === null ? "Score" : "Mean ± standard deviation over seeds,";
  const heads = ["Choose a row", ...metrics.map(({ metric }) => metric)];
  fill(byId("metrics"), `${caption} and interval`, heads, rows);
  choose(chosenSystem);
}

function showConfusion({ name, labels }) {
  const rows = labels.map(({ label, counts, precision, recall, f1 }) => {
    const total = counts.reduce((sum, count) => sum + count) || 1;
    const cells = counts.map((count) => {
      const cell = figure(Math.round(count).toLocaleString("en"));
      cell.style.background = `rgb(67 147 195 / ${(0.6 * count) / total})`;
      return cell;
    });
    const scores = [precision, recall, f1].map((value) => figure(fixed(value)));
    return element("tr", {}, element("th", {}, label), ...cells, ...scores);
  });
  const heads = ["Gold ↓ Answer →", ...labels.map(({ label }) => label), "Prec.", "Recall", "F1"];
  fill(byId("confusion"), `${name}: confusion and label scores, as means over seeds`, heads, rows);
}

function showExample() {
  const { gold, versions } = examples[byId("example").selectedIndex];
  byId("versions").replaceChildren(...versions.map((version) => drawVersion(version, gold)));
}

function drawVersion({ mask, claim, evidence, models }, gold) {
  const { prediction, percent, attention } = models[byId("model").value];
  const tags = (text) => new Set(text.filter(({ tag }) => tag).map((token) => token.text));
  const inEvidence = tags(evidence);
  const shared = [...tags(claim)].filter((tag) => /-c\d+$/.test(tag) && inEvidence.has(tag));
  const most = attention.reduce((a, b) => Math.max(a, b), 1e-6);
  const [claimTokens, evidenceTokens] = [claim, evidence].map((text) =>
    text.map((token) => drawToken(token, shared)),
  );
  evidenceTokens.forEach((span, n) => {
    span.style.setProperty("--attention", (0.75 * (attention[n] ?? 0)) / most);
  });
  const line = (className, spans) => {
    const made = element("p", { className });
    for (const span of spans) made.append(span, " ");
    return made;
  };
  const outcome = prediction === gold ? "right" : "wrong";
  const answer = `${outcome === "right" ? "✓" : "✗"} ${prediction}`;
  return element(
    "article",
    { className: "version" },
    element(
      "div",
      {},
      element("h3", {}, mask),
      element("span", { className: `badge ${outcome}` }, answer),
      element("small", { className: "note" }, `with probability ${percent}%`),
    ),
    element("div", {}, line("claim", claimTokens), line("evidence", evidenceTokens)),
  );
}

function drawToken({ text, tag, was }, shared) {
  const span = element("span", was ? { title: was } : {}, text);
  if (!tag) return span;
  span.className = "tag";
  if (shared.includes(text)) {
    span.classList.add("linked");
    span.style.setProperty("--hue", 255 + 137 * shared.indexOf(text));
  }
  span.onmouseenter = span.onmouseleave = ({ type }) => {
    for (const other of span.closest(".version").querySelectorAll(".tag")) {
      other.classList.toggle("active", type === "mouseenter" && other.textContent === text);
    }
  };
  return span;
}

function step(by) {
  const list = byId("example");
  list.selectedIndex = (list.selectedIndex + by + examples.length) % examples.length;
  showExample();
}

for (const { title, id, gold, claim } of examples) {
  const text = `${title} ${id}, ${gold}: ${claim.slice(0, 100)}`;
  byId("example").append(element("option", {}, text));
}
byId("model").value = examples[0].dataset;
byId("example").onchange = byId("model").onchange = showExample;
byId("previous").onclick = () => step(-1);
byId("next").onclick = () => step(1);
byId("target").onchange = byId("source").onchange = showMetrics;
showMetrics();
showExample();
