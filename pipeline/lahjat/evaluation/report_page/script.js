"use strict";
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8c6bb1", "#999933"];
const PAGE = 50;
const colour = (number) => COLOURS[number % COLOURS.length];

// Children are appended as nodes or as text, never parsed as markup.
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const figure = (title, height, shapes, ...rest) =>
  html("figure", {}, html("figcaption", {}, title),
    svg("svg", { viewBox: `0 0 540 ${height}`, role: "img", "aria-label": title }, ...shapes), ...rest);

function overallChart(metric, title) {
  const bars = data.names.map((name, number) => {
    const system = data.systems[name];
    return { name, score: system[metric], interval: system.intervals[metric], fill: colour(number) };
  });
  bars.push({ name: "(oracle)", score: data.oracle[metric], fill: "#9aa3af" });
  if (data.copy) bars.push({ name: "(copy)", score: data.copy[metric], fill: "#9aa3af" });
  const end = (bar) => Math.max(bar.score, bar.interval?.[1] ?? 0);
  const scale = 370 / Math.max(1, ...bars.map(end));
  const x = (score) => 125 + scale * score;
  const shapes = bars.flatMap((bar, row) => {
    const y = 16 + 22 * row;
    const label = bar.name.length > 18 ? "…" + bar.name.slice(-17) : bar.name;
    return [
      svg("text", { x: 118, y: y + 4, "text-anchor": "end" }, label, svg("title", {}, bar.name)),
      svg("rect", { x: x(0), y: y - 8, width: scale * bar.score, height: 16, rx: 2, fill: bar.fill }),
      ...(bar.interval ? [svg("line", { x1: x(bar.interval[0]), x2: x(bar.interval[1]), y1: y, y2: y })] : []),
      svg("text", { x: x(end(bar)) + 6, y: y + 4 }, bar.score.toFixed(1)),
    ];
  });
  return figure(`${title}, with 95% intervals`, 10 + 22 * bars.length, shapes);
}

function groupChart(title, groups) {
  const entries = Object.entries(groups);
  const top = Math.max(1, ...entries.flatMap(([, group]) => data.names.map((name) => group.systems[name].chrf)));
  const width = 540 / entries.length;
  const bar = Math.min(28, (0.86 * width) / data.names.length);
  const shapes = entries.flatMap(([label, group], column) => {
    const middle = width * (column + 0.5);
    const bars = data.names.flatMap((name, number) => {
      const score = group.systems[name].chrf;
      const [x, height] = [middle + bar * (number - data.names.length / 2), (95 * score) / top];
      return [
        svg("rect", { x, y: 112 - height, width: bar - 1, height, fill: colour(number) },
          svg("title", {}, `${name}: ${score.toFixed(1)}`)),
        ...(bar > 16 ? [svg("text", { x: x + bar / 2, y: 108 - height, "text-anchor": "middle" }, score.toFixed(0))] : []),
      ];
    });
    const caption = width > 70 ? `${label} (${group.segments})` : label;
    return [...bars, svg("text", { x: middle, y: 128, "text-anchor": "middle" }, caption)];
  });
  const legend = data.names.map((name, number) =>
    html("span", {}, html("span", { class: "swatch", style: `background:${colour(number)}` }), name));
  return figure(title, 134, shapes, html("div", { class: "legend" }, ...legend));
}

function table({ title, header, rows }) {
  const line = (cells, tag) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  return html("table", {}, html("caption", {}, title), line(header, "th"), ...rows.map((row) => line(row, "td")));
}

// `dir="auto"` would turn an Arabic sentence around if it began with a Latin word.
function direction(text) {
  const count = (pattern) => (text.match(pattern) ?? []).length;
  return 2 * count(/\p{Script=Arabic}+/gu) > count(/\p{Script=Latin}+/gu) ? "rtl" : "ltr";
}

function row(kind, name, content, score = "") {
  const text = html("span", { class: "text" }, ...content);
  text.dir = direction(text.textContent);
  return html("div", { class: `row ${kind}` }, html("span", { class: "name" }, name), text, html("span", { class: "score" }, score));
}

function card(sentence) {
  const best = Math.max(...sentence.scores);
  const pivot = sentence.pivot?.flatMap(([words, changed]) => [changed ? html("mark", {}, words) : words, " "]);
  return html("article", {},
    row("source", `${sentence.number}. ${sentence.dialect}`, [sentence.source]),
    ...(pivot ? [row("pivot", "MSA pivot", pivot)] : []),
    ...sentence.references.map((text) => row("reference", "reference", [text])),
    ...sentence.outputs.map((text, number) => {
      const choice = sentence.choices[number];
      const name = data.names[number] + (choice ? ` → ${choice}` : "");
      return row(sentence.scores[number] === best ? "output best" : "output", name, [text], sentence.scores[number].toFixed(1));
    }));
}

const searchable = (text) => text.normalize("NFKD").replace(/[\p{M}\u0640]/gu, "").toLowerCase();
let matching = [];

function filterSentences() {
  const [first, second] = [byId("first").selectedIndex, byId("second").selectedIndex];
  const [query, dialect, onlyDifferent] = [searchable(byId("search").value.trim()), byId("dialect").value, byId("different").checked];
  const sign = { file: 0, gain: -1, loss: 1 }[byId("order").value];
  const gain = (sentence) => sentence.scores[second] - sentence.scores[first];
  matching = data.sentences
    .filter((sentence) => !dialect || sentence.dialect === dialect)
    .filter((sentence) => !onlyDifferent || sentence.outputs[first] !== sentence.outputs[second])
    .filter((sentence) => !query || sentence.words.includes(query))
    .sort((one, other) => sign * (gain(one) - gain(other)));
  byId("count").textContent = `${matching.length} of ${data.sentences.length}`;
  byId("sentences").replaceChildren();
  showMore();
}

function showMore() {
  const shown = byId("sentences").childElementCount;
  byId("sentences").append(...matching.slice(shown, shown + PAGE).map(card));
  byId("more").hidden = shown + PAGE >= matching.length;
}

data.sentences.forEach((sentence, place) => {
  const pivot = (sentence.pivot ?? []).map(([words]) => words).join(" ");
  sentence.number = place + 1;
  sentence.words = searchable([sentence.source, pivot, ...sentence.references, ...sentence.outputs].join("\n"));
});
byId("title").textContent = `${data.test_set} into ${data.target}: ${data.segments} segments`;
byId("verdict").textContent = data.verdict;
byId("charts").append(
  ...Object.entries(data.metrics).map(([metric, title]) => overallChart(metric, title)),
  ...[["chrF++ by dialect", data.by_dialect], ["chrF++ by length in words", data.by_length]]
    .filter(([, groups]) => Object.keys(groups).length > 1)
    .map(([title, groups]) => groupChart(title, groups)));
byId("tables").append(...data.tables.map(table));
byId("signatures").textContent = Object.entries(data.signatures).map(([name, text]) => `${data.metrics[name]}: ${text}`).join("\n");
byId("dialect").append(new Option("all", ""), ...Object.keys(data.by_dialect).map((code) => new Option(code, code)));
for (const id of ["first", "second"]) byId(id).append(...data.names.map((name) => new Option(name)));
byId("second").selectedIndex = Math.min(1, data.names.length - 1);
byId("controls").addEventListener("input", filterSentences);
byId("controls").addEventListener("submit", (event) => event.preventDefault());
byId("more").addEventListener("click", showMore);
filterSentences();
