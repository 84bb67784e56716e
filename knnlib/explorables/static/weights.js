// Set three weights by hand, or watch gradient descent set them.

const { rows, labels, classes, names } = data;
const K = 9;
const STEPS = 30;
const LADDER = range(81).map((rung) => 10 ** (rung / 20 - 2));

const sliders = ["Bill length", "Bill depth", "Each of 12 lottery columns"].map((name) =>
  slider(name, LADDER, 1, (weight) => `weight ${Number(weight.toPrecision(2))}`),
);
const plot = new Plot({
  description: "Penguins by bill length and depth, with a new penguin and its neighbors",
  limits: limitsOf(rows).slice(0, 2),
  names,
  shape: 0.7,
});
const penguin = draggable(plot, { name: "The new penguin", at: data.query, steps: [0.2, 0.1] });
const [shares, votes] = [group("bars"), group("votes")];
const standard = scalingFactors(rows, "standard");
const sliderOf = (column) => Math.min(column, 2);

/** Each slider's part of the squared distance from a query to every row, before weighting. */
function partsFrom(query) {
  return rows.map((row) => {
    const parts = [0, 0, 0];
    row.forEach((value, j) => (parts[sliderOf(j)] += ((value - query[j]) * standard[j]) ** 2));
    return parts;
  });
}

const pairs = rows.map(partsFrom);
const weighted = (parts, [a, b, c]) => parts.map(([x, y, z]) => Math.sqrt(a * x + b * y + c * z));
const fromOthers = (row, weights) => weighted(pairs[row], weights).with(row, Infinity);

/** The mean squared error of the soft vote, leaving out each penguin in turn. */
function softError(weights) {
  const misses = labels.map((truth, row) => {
    const cast = fromOthers(row, weights).map((distance) => Math.exp(-distance));
    return sum(cast.filter((_, other) => labels[other] === 1)) / sum(cast) - truth;
  });
  return mean(misses.map((miss) => miss ** 2));
}

function accuracy(weights) {
  const guess = (row) => classify(fromOthers(row, weights), K, labels, classes.length).winner;
  return mean(labels.map((truth, row) => Number(guess(row) === truth)));
}

let timer;

/** One step downhill, which moves the weight with the steepest slope by about a quarter. */
function learn(weights, stepsLeft) {
  const error = softError(weights);
  const slopes = weights.map((weight, j) => softError(weights.with(j, weight * 1.01)) - error);
  const steepest = Math.max(...slopes.map(Math.abs)) || 1;
  const next = weights.map((weight, j) =>
    clamp(weight * Math.exp((-0.25 * slopes[j]) / steepest), LADDER[0], LADDER.at(-1)),
  );
  next.forEach((weight, j) => (sliders[j].value = weight));
  // A screen reader should hear where it ends, not every step.
  sentence.setAttribute("aria-busy", stepsLeft > 1);
  redraw();
  if (stepsLeft > 1) timer = setTimeout(learn, 120, next, stepsLeft - 1);
}

function stop() {
  clearTimeout(timer);
  sentence.removeAttribute("aria-busy");
}

const current = () => sliders.map(({ value }) => value);
for (const { input } of sliders) input.addEventListener("input", stop);
const buttons = [
  button("Let it learn", () => {
    stop();
    learn(current(), STEPS);
  }),
  button("Equal weights", () => {
    stop();
    for (const control of sliders) control.value = 1;
  }),
];

function draw() {
  const weights = current();
  const query = [...penguin.at, ...data.lottery];
  const result = classify(weighted(partsFrom(query), weights), K, labels, classes.length);
  plot.clear();
  plot.scatter(rows, labels, 3.2, "faint");
  plot.voters(penguin.at, result, rows, labels, 4.5);
  penguin.show(result.winner);
  votes.replaceChildren(tally(result));
  const sizes = weights.map((weight, j) => weight * (j === 2 ? rows[0].length - 2 : 1));
  shares.replaceChildren(
    ...["Bill length", "Bill depth", "Lottery"].map((name, j) => {
      const share = sizes[j] / sum(sizes);
      return bar(html("span", {}, name), share, `${Math.round(100 * share)}%`, "class2");
    }),
  );
  say(
    "Leaving out each known penguin in turn, the vote gets ",
    strong(percent(accuracy(weights))),
    ` right, and the soft vote's error is ${softError(weights).toFixed(3)}. The new penguin is `,
    strong(classes[result.winner]),
    ".",
  );
}

start({
  controls: [...sliders.map(({ node }) => node), group("legend", ...buttons)],
  main: [plot.node],
  side: [
    heading("Shares of the distance"),
    shares,
    heading(`The vote, with k = ${K}`),
    votes,
    note("Drag the question mark. Its neighbors look far away when the lottery picks them."),
  ],
  draw,
});
