// The search page. SECTIONS comes from tools/website/search.py, and Stemmer from Sphinx.

const MOST_HITS = 40;
const EXCERPT = 220; // characters
const WEIGHTS = { heading: 4, prose: 1, code: 0.4 };
const WORD = /[\p{L}\p{N}_]+/gu;
// Applied to the book and the query alike, so a word that is not British loses nothing.
const AMERICAN = [
  [/(?<=\w{3})our/, "or"],
  [/(?<=\w{3}[iy])s(?=e[sdr]?$|ing$|ation)/, "z"],
  [/(?<=\wt)re(?=s?$)/, "er"],
  [/(?<=cent)r(?=ed|ing)/, "er"],
  [/^grey/, "gray"],
];

function plain(word) {
  const bare = word.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  return AMERICAN.reduce((text, [british, american]) => text.replace(british, american), bare);
}

const stemmer = new Stemmer();
const wordsOf = (text) => text.match(WORD) ?? [];
const passages = SECTIONS.flatMap((section) =>
  section.passages.map(([id, kind, text]) => ({ section, id, kind, text, words: wordsOf(text) })),
);
const vocabulary = [...new Set(passages.flatMap(({ words }) => words))].map((word) => {
  const form = plain(word);
  return { word, form, stems: [form, ...form.split("_")].map((part) => stemmer.stemWord(part)) };
});

/** The book's words that a typed word stands for: its other forms, or else its completions. */
function spellings(typed) {
  const form = plain(typed);
  const stem = stemmer.stemWord(form);
  const same = vocabulary.filter(({ stems }) => stems.includes(stem));
  const found = same.length ? same : vocabulary.filter((entry) => entry.form.startsWith(form));
  return new Set(found.map(({ word }) => word));
}

/** Zero, unless each term is in the passage or its headings. Short, dense passages lead. */
function score({ section, kind, words }, terms) {
  const headings = wordsOf(`${section.title} ${section.heading}`);
  const counts = terms.map((term) => words.filter((word) => term.has(word)).length);
  const inHeadings = terms.map((term) => headings.some((word) => term.has(word)));
  if (!counts.some(Boolean) || counts.some((count, i) => !count && !inHeadings[i])) return 0;
  const isPhrase = words.some((_, at) => terms.every((term, i) => term.has(words[at + i])));
  const damping = 0.5 + words.length / 60;
  const total = counts.reduce((sum, count) => sum + count / (count + damping), 0);
  return WEIGHTS[kind] * total * (isPhrase ? 2 : 1) * (inHeadings.every(Boolean) ? 1.5 : 1);
}

/** The best passage of each section that has one, best first. */
function find(terms) {
  const hits = passages.map((passage) => ({ ...passage, score: score(passage, terms) }));
  const best = new Map();
  for (const hit of hits.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)) {
    if (!best.has(hit.section)) best.set(hit.section, hit);
  }
  return [...best.values()];
}

/** The text around the first match. A heading is shown with the prose that follows it. */
function excerpt({ section, kind, text }, matched) {
  if (kind === "heading") text = section.passages.find(([, kind]) => kind === "prose")?.[2] ?? text;
  const first = [...text.matchAll(WORD)].find(([word]) => matched.has(word))?.index ?? 0;
  const start = first > EXCERPT / 2 ? text.lastIndexOf(" ", first - EXCERPT / 4) + 1 : 0;
  const end = text.indexOf(" ", start + EXCERPT);
  const part = (start ? "… " : "") + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
  const paragraph = Object.assign(document.createElement("p"), { className: kind });
  paragraph.append(...marked(part, matched));
  return paragraph;
}

function listItem(hit, matched) {
  const { page, title, heading } = hit.section;
  const words = new Set(hit.words.filter((word) => matched.has(word)));
  const link = document.createElement("a");
  link.href = `${page}.html?${new URLSearchParams({ mark: [...words].join(" ") })}#${hit.id}`;
  link.textContent = heading === title ? title : `${title} › ${heading}`;
  const item = document.createElement("li");
  item.append(link, excerpt(hit, matched));
  return item;
}

function show(query) {
  const typed = wordsOf(query);
  const telling = typed.filter((word) => !stopwords.includes(word.toLowerCase()));
  const terms = (telling.length ? telling : typed).map(spellings);
  const matched = new Set(terms.flatMap((term) => [...term]));
  const hits = find(terms);
  const items = hits.slice(0, MOST_HITS).map((hit) => listItem(hit, matched));
  document.getElementById("search-results").replaceChildren(...items);
  const count = hits.length > MOST_HITS ? `The best ${MOST_HITS} of ${hits.length}` : hits.length;
  const summary = hits.length
    ? `${count} ${hits.length === 1 ? "section" : "sections"} for “${query}”.`
    : `No passage has all of “${query}”. Try fewer words, or others.`;
  document.querySelector(".search-summary").textContent = typed.length ? summary : "";
}

const field = document.querySelector(".bd-search-container input");
field.value = new URLSearchParams(location.search).get("q") ?? "";
field.focus();
field.addEventListener("input", () => {
  history.replaceState(null, "", `?${new URLSearchParams({ q: field.value })}`); // for Back
  show(field.value);
});
show(field.value);
