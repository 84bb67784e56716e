// What every explorable's page has: its data, its controls, its live sentence, and its fit
// with the page around it. Text only ever goes in as text nodes, so a label cannot be markup.

const data = JSON.parse(document.getElementById("data").textContent);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function html(tag, attributes = {}, ...children) {
  // After Back, a browser would restore the controls without telling the figure.
  const fresh = tag === "input" ? { autocomplete: "off" } : {};
  return fill(document.createElement(tag), { ...fresh, ...attributes }, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const range = (length) => Array.from({ length }, (_, index) => index);
const strong = (text) => html("strong", {}, text);
const note = (text) => html("p", { class: "note" }, text);
const heading = (text) => html("h2", {}, text);
const group = (name, ...children) => html("div", { class: name }, ...children);
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const plural = (count, noun) => `${format(count)} ${noun}${format(count) === "1" ? "" : "s"}`;

const formats = [];
function format(value, decimals = 2) {
  formats[decimals] ??= new Intl.NumberFormat("en-US", { maximumFractionDigits: decimals });
  return formats[decimals].format(value + 0);
}

// Controls. Each has a `node` and a `value`, and any input redraws the page.

/** A range input jumps to the first touch, even of a scroll. This waits for a tap or a slide. */
function rail(input) {
  const node = group("rail", input);
  let [from, sliding] = [undefined, false];
  function moveTo({ clientX }) {
    const { left, width } = input.getBoundingClientRect();
    input.value = Math.round((input.max * (clientX - left - 8)) / (width - 16)); // 16: the thumb
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  node.addEventListener("pointerdown", (event) => {
    if (event.target === input || event.button !== 0) return; // with no touch screen, it is native
    [from, sliding] = [event, false];
    node.setPointerCapture(event.pointerId);
  });
  node.addEventListener("pointermove", (event) => {
    if (!from) return;
    const [across, down] = [event.clientX - from.clientX, event.clientY - from.clientY];
    sliding ||= Math.abs(across) > Math.max(4, Math.abs(down));
    if (sliding) moveTo(event);
  });
  node.addEventListener("pointerup", (event) => {
    if (from && (sliding || Math.abs(event.clientY - from.clientY) < 10)) moveTo(event);
  });
  node.addEventListener("lostpointercapture", () => (from = undefined));
  return node;
}

/** A slider over a list of values. Setting `value` picks the closest one. */
function slider(name, values, start, show = format) {
  const input = html("input", { type: "range", max: values.length - 1, "aria-label": name });
  const shown = html("b");
  const control = {
    node: html("label", { class: "slider" }, html("span", {}, name), shown, rail(input)),
    input,
    get value() {
      return values[input.valueAsNumber];
    },
    set value(wanted) {
      const gaps = values.map((value) => (value === wanted ? 0 : Math.abs(value - wanted)));
      input.value = gaps.indexOf(Math.min(...gaps));
      describe();
    },
    /** Slide over other values from now on, staying as close as they allow. */
    offer(others) {
      const current = control.value;
      values = others;
      input.max = values.length - 1;
      control.value = current;
    },
  };
  function describe() {
    shown.textContent = show(control.value);
    input.setAttribute("aria-valuetext", shown.textContent);
  }
  input.addEventListener("input", describe);
  control.value = start;
  return control;
}

const kSlider = (ks, start) => slider("Neighbors", ks, start, (k) => `k = ${k}`);
const oneTo = (last) => range(last).map((index) => index + 1);

/** A row of radio buttons; `options` maps each value to its name. */
function choice(name, options, start) {
  const buttons = Object.entries(options).map(([value, text]) =>
    html("label", {}, html("input", { type: "radio", name, value }), html("span", {}, text)),
  );
  const node = html("div", { class: "choice", role: "radiogroup", "aria-label": name }, ...buttons);
  const control = {
    node,
    get value() {
      return node.querySelector(":checked").value;
    },
    set value(wanted) {
      node.querySelector(`[value="${wanted}"]`).checked = true;
    },
  };
  control.value = start;
  return control;
}

function toggle(name, checked) {
  const input = html("input", { type: "checkbox", role: "switch" });
  input.checked = checked;
  return {
    node: html("label", { class: "toggle" }, input, name),
    get value() {
      return input.checked;
    },
  };
}

function button(name, action) {
  const node = html("button", { type: "button" }, name);
  node.addEventListener("click", () => {
    action();
    redraw();
  });
  return node;
}

// The result, in words.

const sentence = html("p", { class: "sentence", role: "status", "aria-live": "polite" });

function say(...parts) {
  const unbroken = (part) => part.replaceAll?.(" = ", "\u00a0=\u00a0") ?? part;
  const next = html("span", {}, ...parts.map(unbroken));
  if (next.textContent !== sentence.textContent) sentence.replaceChildren(next);
  // It grows but never shrinks, so that nothing below it jumps during a drag.
  sentence.style.minHeight = `${sentence.offsetHeight}px`;
}

const TIE_BREAKS = {
  votes: "",
  nearest: " The vote is tied, so the class with the nearest row wins.",
  size: " The vote and the nearest rows are tied, so the class with more training rows wins.",
  order: " It is a perfect draw, so the first label in sorted order wins.",
};

/** Such as "with 2 of 3 votes.", and then how any tie was settled. */
function margin({ voters, votes, winner, decidedBy }) {
  const sharing = voters.filter(({ share }) => share < 1).length;
  const shared = sharing ? ` The ${sharing} farthest voters tie and count in part.` : "";
  const count = `${format(votes[winner])} of ${plural(sum(votes), "vote")}`;
  return `with ${count}.${shared}${TIE_BREAKS[decidedBy]}`;
}

// The page.

let drawPage;

function redraw() {
  if (document.body.clientWidth > 0) drawPage(); // A hidden frame has nothing to measure.
}

/** Lay out the page, and call `draw` now and after every change. */
function start({ controls, main, side, draw }) {
  drawPage = draw;
  const parts = [group("controls", ...controls), group("main", ...main), sentence];
  document.body.append(html("main", {}, ...parts, group("side", ...side)));
  document.addEventListener("input", redraw);
  followSize();
  followTheme();
}

/** Grow the frame to hold the page. This also swaps it in for the still picture. */
function followSize() {
  const frame = window.frameElement;
  frame?.parentElement.classList.add("live");
  let width;
  function fit() {
    if (width !== document.body.clientWidth) {
      width = document.body.clientWidth;
      sentence.style.minHeight = "";
      redraw();
    }
    if (frame && width > 0)
      frame.style.height = `${Math.ceil(document.body.getBoundingClientRect().height)}px`;
  }
  fit();
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(document.body);
}

/** Take the theme of the book or of JupyterLab; elsewhere, the system's. */
function followTheme() {
  const host = window.frameElement?.ownerDocument ?? document;
  const system = matchMedia("(prefers-color-scheme: dark)");
  function update() {
    const lab = { true: "light", false: "dark" }[host.body.dataset.jpThemeLight];
    const theme = lab ?? host.documentElement.dataset.theme;
    document.documentElement.classList.toggle("dark", theme ? theme === "dark" : system.matches);
    redraw(); // A canvas does not recolor itself.
  }
  system.addEventListener("change", update);
  const observer = new MutationObserver(update);
  observer.observe(host.documentElement, { attributeFilter: ["data-theme"] });
  observer.observe(host.body, { attributeFilter: ["data-jp-theme-light"] });
  update();
}
