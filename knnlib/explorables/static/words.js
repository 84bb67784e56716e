// Pick a description; see its nearest dictionary entries by shared words and by meaning.
// knnlib did the searches beforehand, since the page cannot hold the embeddings.

const STYLE = `
  .words .controls { grid-template-columns: minmax(0, 1fr) auto; column-gap: 8px; }
  .words select { width: 100%; min-height: 36px; padding: 6px; border: 1px solid var(--muted);
    border-radius: 8px; background: var(--paper); color: inherit; font: inherit; font-size: 16px; }
  .words .sentence { grid-row: 2; }
  .words .side { display: block; }
  .words ol { margin: 6px 0 0; padding: 0; list-style: none; }
  .words li { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 2px 8px;
    padding: 6px 8px; border: 2px solid transparent; border-radius: 8px; }
  .words li.answer { border-color: var(--class2); }
  .words li .track, .words li p { grid-column: 1 / -1; }
  .words li .track { height: 4px; }
  .words li p { color: var(--muted); font-size: 13px; }
  .words mark { background: none; color: var(--ink); text-decoration: underline 2px var(--class1); }
  @media (min-width: 560px) { .words main { grid-template-columns: 1fr 1fr; } }
`;
const PLACES = ["first", "second", "third", "fourth", "fifth"];

const options = data.descriptions.map((text) => html("option", {}, text));
const picker = html("select", { "aria-label": "Description" }, ...options);
picker.selectedIndex = data.start;
const next = button("Next", () => {
  picker.selectedIndex = (picker.selectedIndex + 1) % options.length;
});
const lists = { words: html("ol", { class: "class1" }), meaning: html("ol", { class: "class0" }) };

/** The text in pieces, with those that the description also uses marked. */
function marked(text, terms) {
  const mark = (part) => (terms.includes(part.toLowerCase()) ? html("mark", {}, part) : part);
  return text.split(/\b/).map(mark);
}

function entry([text, similarity], answer, terms) {
  const [, word, definition] = text.match(/^(\w+): (.*)$/);
  return html(
    "li",
    word === answer ? { class: "answer" } : {},
    html("b", {}, ...marked(word, terms), word === answer ? " ✓" : ""),
    html("span", { class: "number" }, similarity.toFixed(2)),
    group("track", html("i", { style: `width: ${100 * similarity}%` })),
    html("p", {}, ...marked(definition, terms)),
  );
}

function outcome(found, answer) {
  const place = found.findIndex(([text]) => text.startsWith(`${answer}:`));
  return place < 0 ? "misses it" : `puts it ${PLACES[place]}`;
}

function draw() {
  const query = picker.selectedIndex;
  const [answer, terms] = [data.answers[query], data.terms[query]];
  for (const [ruler, list] of Object.entries(lists))
    list.replaceChildren(...data[ruler][query].map((found) => entry(found, answer, terms)));
  const result = data.present[query]
    ? `. The search by words ${outcome(data.words[query], answer)}, ` +
      `and the search by meaning ${outcome(data.meaning[query], answer)}.`
    : ", which is not in this dictionary. Both searches answer anyway.";
  say(`“${data.descriptions[query]}” means `, strong(answer), result);
}

document.head.append(html("style", {}, STYLE));
start({
  controls: [picker, next],
  main: [heading("Nearest by words (TF-IDF)"), lists.words],
  side: [
    heading("Nearest by meaning (embeddings)"),
    lists.meaning,
    note("Numbers are cosine similarities. Shared words are underlined."),
  ],
  draw,
});
