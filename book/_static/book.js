// Getting around the book: search hits, the two menus, printing, and a site opened from disk.

/** Text as a list of strings and <mark> elements, with each of a set of words marked. */
function marked(text, words) {
  return text.split(/([\p{L}\p{N}_]+)/u).map((part) => {
    if (!words.has(part)) return part;
    return Object.assign(document.createElement("mark"), { textContent: part });
  });
}

/** Mark the words that a search found, in the passage that it leads to. */
function showSearchHit() {
  const words = new URLSearchParams(location.search).get("mark");
  const passage = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (!words || !passage) return;
  const walker = document.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((text) => !text.parentElement.closest(".math"))) {
    text.replaceWith(...marked(text.data, new Set(words.split(" "))));
  }
  passage.normalize();
  if (performance.getEntriesByType("navigation")[0].type !== "navigate") return;
  // Formulas and live figures above the passage take their room after the browser has scrolled.
  const follow = new ResizeObserver(() => passage.scrollIntoView({ behavior: "instant" }));
  follow.observe(document.querySelector("article"));
  for (const name of ["wheel", "pointerdown", "keydown", "hashchange"]) {
    addEventListener(name, () => follow.disconnect(), { once: true, passive: true });
  }
}

/** The theme keeps the sidebar where it was on the last page, even if that hides this one. */
function showCurrentPage() {
  const link = document.querySelector(".bd-docs-nav a.current");
  if (!link) return;
  const sidebar = link.closest(".bd-sidebar-primary");
  const { top, bottom } = link.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) sidebar.scrollTop += top - innerHeight / 2;
}

function tendMenus() {
  showCurrentPage();
  const chapters = document.getElementById("pst-primary-sidebar-modal");
  new MutationObserver(showCurrentPage).observe(chapters, { attributeFilter: ["open"] });
  const sections = document.getElementById("pst-secondary-sidebar-modal");
  sections?.addEventListener("click", (event) => event.target.closest("a") && sections.close());
}

/** From disk, JupyterLite cannot start, and browsers show a notebook where they should save it. */
function adaptToDisk() {
  const download = document.querySelector(".notebook-links .download");
  if (!download || location.protocol !== "file:") return;
  download.href = new URL("knn-book.zip", download.href);
  download.textContent = "Download the notebooks (zip)";
  const run = document.querySelector(".notebook-links .run");
  if (!run) return;
  const note = document.createElement("span");
  note.textContent = "To run it in your browser, open the site with “make serve”.";
  run.parentNode.append(note);
  run.remove();
}

/** Paper is white. The colors of code hang on data-theme, so a print style could not do this. */
function printInLightTheme() {
  const { dataset } = document.documentElement;
  let theme;
  addEventListener("beforeprint", () => {
    theme ??= dataset.theme;
    dataset.theme = "light";
  });
  addEventListener("afterprint", () => {
    dataset.theme = theme ?? dataset.theme;
    theme = undefined;
  });
}

printInLightTheme();
addEventListener("DOMContentLoaded", () => {
  showSearchHit();
  adaptToDisk();
});
addEventListener("load", tendMenus);
