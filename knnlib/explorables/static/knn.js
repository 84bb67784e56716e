// The one kNN routine that every explorable uses. It follows knnlib's tie rule.
// A class is a number: the place of its label in sorted order.

const TOLERANCE = 1e-9;

function tied(a, b) {
  return a === b || Math.abs(a - b) <= TOLERANCE * Math.min(a, b);
}

/** The k-th smallest value, found without sorting them all. */
function kthSmallest(values, k) {
  const smallest = new Float64Array(k).fill(Infinity);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    let place = k - 1;
    if (value >= smallest[place]) continue;
    for (; place > 0 && smallest[place - 1] > value; place--) smallest[place] = smallest[place - 1];
    smallest[place] = value;
  }
  return smallest[k - 1];
}

/** The k nearest rows and any that tie with the last of them, nearest first. */
function nearest(distances, k) {
  const edge = kthSmallest(distances, k);
  const found = [];
  for (let row = 0; row < distances.length; row++) {
    const distance = distances[row];
    if (distance < edge || tied(distance, edge)) found.push({ row, distance });
  }
  return found.sort((a, b) => a.distance - b.distance);
}

/** Give each neighbor its share of a vote: rows that tie for the last places split them. */
function shareVotes(neighbors, k) {
  const edge = neighbors[k - 1].distance;
  const last = neighbors.filter(({ distance }) => tied(distance, edge));
  const closer = neighbors.slice(0, neighbors.indexOf(last[0]));
  const share = (k - closer.length) / last.length;
  return [
    ...closer.map(({ row, distance }) => ({ row, distance, share: 1 })),
    ...last.map(({ row, distance }) => ({ row, distance, share })),
  ];
}

/** Hold the vote. `neighbors` comes from nearest(), with this k or a larger one. */
function vote(neighbors, k, labels, classCount) {
  const voters = shareVotes(neighbors, k);
  const votes = new Array(classCount).fill(0);
  for (const { row, share } of voters) votes[labels[row]] += share;

  const rules = [
    ["votes", Math.max, (label) => votes[label]],
    ["nearest", Math.min, (label) => voters.find(({ row }) => labels[row] === label).distance],
    ["size", Math.max, (label) => labels.filter((other) => other === label).length],
    ["order", Math.min, (label) => label],
  ];
  let leaders = votes.map((_, label) => label);
  for (const [decidedBy, best, measure] of rules) {
    const scores = leaders.map(measure);
    const top = best(...scores);
    leaders = leaders.filter((_, place) => tied(scores[place], top));
    if (leaders.length === 1) return { voters, votes, winner: leaders[0], decidedBy };
  }
}

/** Classify one query, given its distance to every training row. */
function classify(distances, k, labels, classCount) {
  return vote(nearest(distances, k), k, labels, classCount);
}

/** Euclidean distance from the query to each row, with column j multiplied by factors[j]. */
function euclidean(rows, query, factors = query.map(() => 1)) {
  const distances = new Array(rows.length);
  for (let row = 0; row < rows.length; row++) {
    const values = rows[row];
    let total = 0;
    for (let j = 0; j < query.length; j++) {
      const gap = (values[j] - query[j]) * factors[j];
      total += gap * gap;
    }
    distances[row] = Math.sqrt(total);
  }
  return distances;
}

const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;
const columnsOf = (rows) => rows[0].map((_, j) => rows.map((row) => row[j]));
const extent = (values) => [Math.min(...values), Math.max(...values)];

function covariance(a, b) {
  const [meanA, meanB] = [mean(a), mean(b)];
  return mean(a.map((value, row) => (value - meanA) * (b[row] - meanB)));
}

/** What each column is multiplied by under "none", "minmax" or "standard" scaling. */
function scalingFactors(rows, scale) {
  return columnsOf(rows).map((column) => {
    const [low, high] = extent(column);
    if (scale === "none" || low === high) return 1;
    return 1 / (scale === "minmax" ? high - low : Math.sqrt(covariance(column, column)));
  });
}

/** The winner at each of some rising ks. Running totals settle all but the tied votes. */
function winners(neighbors, ks, labels, classCount) {
  const [closer, within] = [0, 0].map(() => new Array(classCount).fill(0));
  let [first, end] = [0, 0]; // the neighbors that tie for the k-th place
  return ks.map((k) => {
    const edge = neighbors[k - 1].distance;
    const atEdge = (place) => tied(neighbors[place].distance, edge);
    while (!atEdge(first)) closer[labels[neighbors[first++].row]]++;
    while (end < neighbors.length && (end < k || atEdge(end))) within[labels[neighbors[end++].row]]++;
    const share = (k - first) / (end - first);
    const votes = closer.map((count, label) => count + share * (within[label] - count));
    const most = Math.max(...votes);
    const isClear = votes.filter((count) => tied(count, most)).length === 1;
    return isClear ? votes.indexOf(most) : vote(neighbors, k, labels, classCount).winner;
  });
}

/** The accuracy at each k on `test`, or by leave-one-out if there is no `test`. */
function accuracies(training, ks, factors, test) {
  const { rows, labels } = test ?? training;
  const right = ks.map(() => 0);
  rows.forEach((query, row) => {
    const distances = euclidean(training.rows, query, factors);
    if (!test) distances[row] = Infinity;
    const neighbors = nearest(distances, Math.max(...ks));
    const others = test ? training.labels : training.labels.with(row, -1);
    winners(neighbors, ks, others, training.classes.length).forEach((winner, place) => {
      if (winner === labels[row]) right[place]++;
    });
  });
  return right.map((count) => count / rows.length);
}
