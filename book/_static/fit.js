// Fit formulas to a narrow column, and say so wherever something else scrolls sideways.

const SMALLEST_FORMULA = 0.65; // of its usual size
const SCROLLERS = "pre, .output, .pst-scrollable-table-container, .figure-frame, div.math";

// Where a formula may break, best first: after a wide space, before "=", and before "+".
const BREAKS = [
  (node) => node.previousElementSibling?.matches("mjx-mstyle:has(> mjx-mspace), mjx-mspace") &&
    node.previousElementSibling.offsetWidth > 12,
  (node) => node.matches('mjx-mo[space="4"]'),
  (node) => node.matches('mjx-mo[space="3"]'),
];

/** MathJax 3 never breaks a line. Nest its pieces in boxes, which wrap only when they must. */
function allowBreaks(parent, [breaksBefore, ...worse]) {
  if (!breaksBefore) return;
  const runs = [];
  for (const node of parent.children) {
    if (!runs.length || breaksBefore(node)) runs.push([]);
    runs.at(-1).push(node);
  }
  parent.classList.add("breakable");
  for (const run of runs) {
    const box = parent.appendChild(document.createElement("mjx-run"));
    box.append(...run);
    allowBreaks(box, worse);
  }
}

/** Break a formula that is too wide, and shrink it if one unbreakable piece still is. */
function fitFormula(formula, room) {
  formula.style.fontSize = "";
  if (formula.offsetWidth <= room) return;
  if (!formula.matches(".breakable")) allowBreaks(formula, BREAKS);
  const pieces = [...formula.querySelectorAll("mjx-run:not(.breakable)")];
  const widest = Math.max(...pieces.map((piece) => piece.offsetWidth));
  if (widest <= room) return;
  formula.style.fontSize = `${100 * Math.max(SMALLEST_FORMULA, (room - 4) / widest)}%`;
}

function markScrolling(box) {
  const scrolls = getComputedStyle(box).overflowX !== "visible";
  const hidden = scrolls ? box.scrollWidth - box.clientWidth : 0;
  box.classList.toggle("more-before", hidden > 1 && box.scrollLeft > 1);
  box.classList.toggle("more-after", hidden - box.scrollLeft > 1);
  if (box.matches("div.math")) box.tabIndex = hidden > 1 ? 0 : -1; // the theme sees to the rest
  // Code is plainly cut off at the shadow. A table or an output can look complete without words.
  if (box.matches(".cell_input pre")) return;
  const hint = box.previousElementSibling?.closest(".scroll-hint");
  if (hidden <= 1) hint?.remove();
  else if (!hint) box.insertAdjacentHTML("beforebegin", '<div class="scroll-hint"></div>');
}

function fitPage() {
  for (const formula of document.querySelectorAll("article mjx-math")) {
    const block = formula.closest("div.math, p, li, dd, dt, article");
    if (block.clientWidth > 0) fitFormula(formula, block.clientWidth);
  }
  document.querySelectorAll(`article :is(${SCROLLERS})`).forEach(markScrolling);
}

addEventListener("load", async () => {
  await Promise.all([window.MathJax?.startup?.promise, document.fonts.ready]);
  const article = document.querySelector("article");
  if (!article) return; // the search page
  // Its size changes with the window, and whenever a fold opens.
  new ResizeObserver(() => requestAnimationFrame(fitPage)).observe(article);
  article.addEventListener("scroll", ({ target }) => markScrolling(target), true);
});
