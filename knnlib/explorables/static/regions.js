// Slide k: decision regions beside the training and validation curves. Add a mislabeled point.
// With no validation rows in the data, validation is by leave-one-out.

const { classes, names, ks, validation } = data;
const everyK = oneTo(ks.at(-1)); // The slider skips some, and the curves do not.
const k = kSlider(ks, data.k);
const standardize = toggle("Standardize the columns", !validation);
const plot = new Plot({
  description: "The training rows, over the regions in which each class is predicted",
  limits: limitsOf(data.rows),
  names,
  shape: 0.88,
});
const paintRegions = regionPainter(plot);
const curves = new Plot({
  description: "Training and validation accuracy against k",
  names: ["k (log scale)", "accuracy"],
});

let training = { rows: data.rows, labels: data.labels, classes };
let factors;
let scores; // Slow to compute, so kept until the rows or their scaling change.
standardize.node.addEventListener("input", () => (scores = undefined));

const classifyAt = (point, { rows, labels }, count) =>
  classify(euclidean(rows, point, factors), count, labels, classes.length);
const addedRows = () => training.rows.slice(data.rows.length);

function setTraining(rows, labels) {
  training = { rows, labels, classes };
  scores = undefined;
}

/** Add a row whose label is not the one that the original rows around it vote for. */
function addMislabeled(point) {
  const { winner } = classifyAt(point, data, Math.ceil(Math.sqrt(data.rows.length)));
  setTraining([...training.rows, point], [...training.labels, (winner + 1) % classes.length]);
}

/** Pick a spot where a wrong label will show: well inside a class, with some room around it. */
function quietSpot() {
  const spots = range(144).map((i) => {
    const [across, down] = [i % 12, Math.floor(i / 12)].map((step) => (step + 2) / 15);
    const point = plot.point([across * plot.width, down * plot.height]);
    const { votes, voters } = classifyAt(point, training, Math.min(15, ks.at(-1)));
    return { point, agreement: Math.round(Math.max(...votes)), room: voters[0].distance };
  });
  const most = Math.max(...spots.map(({ agreement }) => agreement));
  const calm = spots.filter(({ agreement }) => agreement === most).sort((a, b) => a.room - b.room);
  return calm[Math.floor(0.8 * calm.length)].point;
}

/** A click, a tap, or Enter at the cross that the arrow keys move, adds a mislabeled row. */
function listenForPoints() {
  const description = "Place a mislabeled point: arrow keys move the cross, Enter adds it.";
  const cursor = html("div", {
    class: "cross",
    tabindex: 0,
    role: "application",
    "aria-label": description,
  });
  let place = [50, 50];
  onArrows(cursor, ([right, up]) => {
    place = [clamp(place[0] + 2 * right, 0, 100), clamp(place[1] - 2 * up, 0, 100)];
    Object.assign(cursor.style, { left: `${place[0]}%`, top: `${place[1]}%` });
  });
  cursor.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    addMislabeled(plot.point([(place[0] * plot.width) / 100, (place[1] * plot.height) / 100]));
    redraw();
  });
  plot.svg.addEventListener("click", (event) => {
    addMislabeled(plot.pointAt(event));
    redraw();
  });
  plot.area.append(cursor);
}

function drawCurves(place) {
  const lowest = Math.min(...scores.training, ...scores.validation, 0.9);
  const last = Math.log(Math.max(ks.at(-1), 2));
  curves.limits = [
    [-0.04 * last, 1.04 * last],
    [lowest - 0.03, 1.02],
  ];
  curves.xTicks = [1, 3, 10, 30, 100]
    .filter((n) => n <= ks.at(-1))
    .map((n) => [Math.log(n), `${n}`]);
  curves.yTicks = ticks([Math.max(lowest - 0.03, 0), 1.001], 5).map(([y]) => [
    y,
    `${format(100 * y)}%`,
  ]);
  curves.shape = innerWidth < 560 ? 0.55 : 1.15; // Under the regions it is short; beside them, tall.
  curves.clear();
  curves.line(
    [
      [Math.log(k.value), -1],
      [Math.log(k.value), 2],
    ],
    "axis now",
  );
  for (const [kind, values] of Object.entries(scores)) {
    const points = values.map((value, i) => [Math.log(everyK[i]), value]);
    curves.line(points, `curve ${kind}`);
    const [cx, cy] = curves.pixel(points[place]);
    curves.add("circle", { class: `dot ${kind}`, cx, cy, r: 4.5 });
  }
}

/** A point has won only if the vote at its spot would have gone otherwise without the points. */
function describeAdded() {
  const outcomes = addedRows().map((point, i) => {
    const label = training.labels[data.rows.length + i];
    if (classifyAt(point, training, k.value).winner !== label) return "is outvoted";
    const needless = classifyAt(point, data, k.value).winner === label;
    return needless ? "changes nothing: its class wins there without it" : WINS;
  });
  if (outcomes.length < 2) return outcomes.map((how) => ` Your mislabeled point ${how}.`).join("");
  const won = outcomes.filter((how) => how === WINS).length;
  return ` Your ${outcomes.length} mislabeled points overturn the vote at ${won} of their spots.`;
}

const WINS = "wins the vote around it";
const bestK = () => scores.validation.lastIndexOf(Math.max(...scores.validation)) + 1;

function score() {
  scores = {
    training: accuracies(training, everyK, factors, training),
    validation: accuracies(training, everyK, factors, validation),
  };
  k.offer([...new Set([...ks, k.value, bestK()])].sort((a, b) => a - b));
}

function draw() {
  factors = scalingFactors(data.rows, standardize.value ? "standard" : "none");
  if (!scores) score();
  const place = k.value - 1;
  const count = k.value;
  plot.clear();
  const islandMakers = count < 10 ? training.rows : [];
  paintRegions((point) => classifyAt(point, training, count).winner, islandMakers);
  plot.pile(data.rows, data.labels, data.rows.length > 300 ? 2.6 : 3.4);
  addedRows().forEach((row, i) =>
    plot.marker(row, training.labels[data.rows.length + i], 5, "voter"),
  );
  drawCurves(place);
  const best = percent(scores.validation[bestK() - 1]);
  const latter = ks.at(-1) < data.rows.length - 1 ? `Up to k = ${ks.at(-1)}, the latter` : "The latter";
  say(
    `With k = ${count}, training accuracy is `,
    strong(percent(scores.training[place])),
    ` and ${validationName} accuracy is `,
    strong(percent(scores.validation[place])),
    `. ${latter} peaks at k = ${bestK()}, with ${best}.`,
    describeAdded(),
  );
}

const hasPiles = new Set(data.rows.map(String)).size < data.rows.length;
const PILES = "A larger mark holds several rows, with their commonest class on the outside.";
const validationName = validation ? "validation" : "leave-one-out";
const key = (kind, name) => group("named", html("i", { class: `key ${kind}` }), name);

listenForPoints();
onDrag(curves, ([x]) => {
  k.value = Math.exp(x);
  redraw();
});
start({
  controls: [
    k.node,
    group(
      "buttons",
      button("Add a mislabeled point", () => addMislabeled(quietSpot())),
      button("Reset", () => setTraining(data.rows, data.labels)),
    ),
    ...(validation ? [] : [standardize.node]),
  ],
  main: [plot.node, legend(), ...(hasPiles ? [note(PILES)] : [])],
  side: [
    curves.node,
    group("legend", key("training", "training"), key("validation", validationName)),
    note("Click or tap the regions to plant a wrong label there."),
  ],
  draw,
});
