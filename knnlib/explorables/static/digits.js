// Draw a digit; see it reduced to pixels, its nearest training images and the vote.

const { labels, classes } = data;
const PAD = 300; // Strokes are kept in these units, whatever the pad's size on the screen.
const PEN_STEP = 15;

function arc(x, y, radius, from, to) {
  return range(31).map((step) => {
    const angle = from + ((to - from) * step) / 30;
    return [x + 1.2 * radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

const EXAMPLE = [...arc(146, 98, 43, -2.7, 1.7), ...arc(146, 192, 51, -1.7, 2.7)]; // a 3

let rows; // Preparing them takes a moment, so the first draw() does it.
let strokes = [EXAMPLE];
let stroke; // the one being drawn, while the pen is down

const k = kSlider(oneTo(10), 5);
const canvas = html("canvas", { width: 2 * PAD, height: 2 * PAD, "aria-hidden": true });
const nib = group("nib");
const KEYS = "Arrow keys move the pen, Space lowers and lifts it, and Delete clears.";
const pad = html(
  "div",
  { class: "pad", tabindex: 0, role: "application", "aria-label": `Drawing pad. ${KEYS}` },
  canvas,
  nib,
);
const reduced = group("reduced");
const verdict = group("verdict");
const gallery = group("gallery");
const columns = group("columns");

function lowerPen(point) {
  if (strokes[0] === EXAMPLE) strokes = [];
  stroke = [point];
  strokes.push(stroke);
  redraw();
}

function movePen(point) {
  if (!stroke) return;
  stroke.push(point);
  redraw();
}

function liftPen() {
  stroke = undefined;
  redraw();
}

function wipe() {
  strokes = [];
  liftPen();
}

function listenToPointer() {
  function pointAt({ clientX, clientY }) {
    const { left, top, width } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top].map((offset) => clamp((offset / width) * PAD, 0, PAD));
  }
  pad.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    pad.setPointerCapture(event.pointerId);
    lowerPen(pointAt(event));
  });
  pad.addEventListener("pointermove", (event) => {
    if (event.isPrimary && pad.hasPointerCapture(event.pointerId)) movePen(pointAt(event));
  });
  pad.addEventListener("lostpointercapture", (event) => event.isPrimary && liftPen());
}

/** Two arrow keys held together draw a diagonal. */
function listenToKeys() {
  let place = [PAD / 2, PAD / 5];
  const held = new Set();
  pad.addEventListener("keydown", (event) => {
    if (event.key in ARROWS) {
      held.add(event.key);
      const [right, up] = columnsOf([...held].map((key) => ARROWS[key])).map(sum);
      place = [place[0] + PEN_STEP * right, place[1] - PEN_STEP * up].map((value) =>
        clamp(value, 0, PAD),
      );
      Object.assign(nib.style, {
        left: `${(100 * place[0]) / PAD}%`,
        top: `${(100 * place[1]) / PAD}%`,
      });
      movePen(place);
    } else if (event.key === " " || event.key === "Enter") {
      if (!event.repeat) stroke ? liftPen() : lowerPen(place);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      wipe();
    } else {
      return;
    }
    event.preventDefault();
  });
  pad.addEventListener("keyup", (event) => held.delete(event.key));
  pad.addEventListener("blur", () => {
    held.clear();
    liftPen();
  });
}

function picture(pixels, description) {
  const node = html("canvas", {
    class: "ink",
    width: SIDE,
    height: SIDE,
    role: "img",
    "aria-label": description,
  });
  const image = new ImageData(SIDE, SIDE);
  const darkest = Math.max(...pixels);
  pixels.forEach((value, pixel) => (image.data[4 * pixel + 3] = (255 * value) / darkest));
  node.getContext("2d").putImageData(image, 0, 0);
  return group("tile", node);
}

function drawPad() {
  const pen = canvas.getContext("2d");
  pen.setTransform(2, 0, 0, 2, 0, 0);
  pen.clearRect(0, 0, PAD, PAD);
  trace(pen, strokes, 13);
  pad.classList.toggle("down", Boolean(stroke));
}

function drawVotes(votes, winner) {
  const bars = votes.map((count, digit) => {
    const track = group("track", html("i", { style: `height: ${(100 * count) / k.value}%` }));
    return group(
      digit === winner ? "winner" : "",
      html("small", {}, count ? format(count, 1) : ""),
      track,
      classes[digit],
    );
  });
  columns.replaceChildren(...bars);
}

function drawBlank() {
  reduced.replaceChildren(group("tile"));
  verdict.textContent = "?";
  gallery.replaceChildren(
    ...range(k.value).map(() => html("figure", {}, group("tile"), html("figcaption"))),
  );
  drawVotes(classes.map(() => 0));
  say("Draw a digit from 0 to 9, any size, anywhere on the pad.");
}

/** MNIST's American writers hardly ever flag a 1, and kNN knows only what it has been shown. */
function trainingInk() {
  let ones = 0;
  return unpackInk(data.runs, labels.length).map((ink, row) =>
    labels[row] === 1 && ones++ % 3 === 0 ? withFlag(ink, ones) : ink,
  );
}

function draw() {
  rows ??= trainingInk().map(pixelsOf);
  drawPad();
  if (strokes.length === 0) return drawBlank();
  const query = pixelsOf(inkOfStrokes(strokes));
  const result = classify(euclidean(rows, query), k.value, labels, classes.length);
  reduced.replaceChildren(picture(query, "Your drawing, reduced to pixels"));
  verdict.textContent = classes[result.winner];
  const figures = result.voters.map(({ row, distance }) => {
    const digit = classes[labels[row]];
    const caption = html("figcaption", {}, strong(digit), ` ${distance.toFixed(2)}`);
    const kind = labels[row] === result.winner ? "winner" : "";
    return html(
      "figure",
      { class: kind },
      picture(rows[row], `A training image of a ${digit}`),
      caption,
    );
  });
  gallery.replaceChildren(...figures);
  drawVotes(result.votes, result.winner);
  const whose = strokes[0] === EXAMPLE ? "This example" : "Your drawing";
  say(`${whose} is read as `, strong(classes[result.winner]), `, ${margin(result)}`);
}

listenToPointer();
listenToKeys();
start({
  controls: [group("buttons", button("Clear", wipe)), k.node],
  main: [heading("Draw here"), pad, note(KEYS)],
  side: [
    group(
      "reading",
      group("", heading("As pixels"), reduced),
      group("", heading("The vote"), group("outcome", verdict, columns)),
    ),
    heading(`Nearest of ${format(labels.length)} images: label and distance`),
    gallery,
    note(
      `Every image is centered, straightened and reduced to ${SIDE} × ${SIDE} pixels first. ` +
        "A third of the 1s were given a flag, as in European handwriting.",
    ),
  ],
  draw,
});
