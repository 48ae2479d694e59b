"use strict";
const byId = (id) => document.getElementById(id);
const PAUSE_MS = 200;
const names = new Map([["arb", "Modern Standard Arabic"], ["eng", "English"], ["fra", "French"]]);
let timer, pending;

async function call(path, options) {
  const response = await fetch(path, options);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

function show(texts) {
  for (const id of ["dialect", "pivot", "translation", "problem"]) byId(id).textContent = texts[id] ?? "";
}

async function update() {
  pending?.abort(); // an answer to older text must not replace a newer one
  const { signal } = (pending = new AbortController());
  const q = byId("source").value;
  if (!q.trim()) return show({});
  const headers = { "Content-Type": "application/json" };
  const translate = (options) => call("translate", { method: "POST", headers, signal, body: JSON.stringify({ q, ...options }) });
  try {
    const [answer, pivot] = await Promise.all([translate({ target: byId("target").value }), translate({ target: "ar", system: "pivot" })]);
    const { dialect, confidence } = answer.detectedLanguage;
    const name = names.has(dialect) ? `${names.get(dialect)} (${Math.round(confidence)}%)` : "";
    show({ dialect: name, pivot: pivot.translatedText, translation: answer.translatedText });
  } catch (error) {
    if (!signal.aborted) show({ problem: error.message });
  }
}

call("languages").then((languages) => {
  for (const { code, name } of languages) names.set(code, name);
  names.set("ar", names.get("arb"));
  byId("target").append(...languages[0].targets.map((code) => new Option(names.get(code), code, false, code === "en")));
  byId("target").addEventListener("change", update);
  byId("source").addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(update, PAUSE_MS);
  });
  update();
}, (error) => show({ problem: error.message }));
