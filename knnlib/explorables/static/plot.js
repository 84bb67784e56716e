// A small scatter plot, drawn in real pixels so that its text stays readable at any width.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function polygon(points) {
  return `M${points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join("L")}Z`;
}

/** Points around the origin; `radius` is a function of the angle and the corner's number. */
function around(corners, radius, turn = 0) {
  return range(corners).map((corner) => {
    const angle = 2 * Math.PI * (corner / corners + turn);
    return [Math.cos(angle), Math.sin(angle)].map((value) => value * radius(angle, corner));
  });
}

const cross = (turn) => around(12, (_, corner) => (corner % 3 === 2 ? 0.6 : 1.25), turn - 1 / 24);

// One shape per class, in the order of the book's figures.
const SHAPES = [
  around(16, () => 1),
  around(3, () => 1.35, -1 / 4),
  around(4, () => 1.25, 1 / 8),
  around(4, () => 1.25),
  around(3, () => 1.35, 1 / 4),
  cross(0),
  cross(1 / 8),
];

function markerPath(label, [x, y], size) {
  return polygon(SHAPES[label].map(([dx, dy]) => [x + size * dx, y + size * dy]));
}

function swatch(label) {
  const path = svg("path", { class: `mark class${label}`, d: markerPath(label, [8, 8], 5.5) });
  return svg("svg", { class: "swatch", viewBox: "0 0 16 16", "aria-hidden": true }, path);
}

const named = (label, name = data.classes[label]) =>
  group("named", swatch(label), html("span", {}, name));
const legend = () => group("legend", ...data.classes.map((_, label) => named(label)));

/** One line of a bar chart: a name, a bar filled to `share`, and a number. */
function bar(name, share, text, kind) {
  const track = group("track", html("i", { style: `width: ${100 * share}%` }));
  return group(`bar ${kind}`, name, track, html("span", { class: "number" }, text));
}

/** The vote, as one bar for each class. */
function tally({ votes, winner }) {
  const bars = votes.map((count, label) => {
    const kind = `class${label} ${label === winner ? "winner" : ""}`;
    return bar(named(label), count / sum(votes), format(count), kind);
  });
  return group("bars tally", ...bars);
}

/** Round numbers between the limits, about `count` of them. */
function ticks([low, high], count) {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => 1.25 * factor * power >= rough);
  const first = Math.ceil(low / step);
  const decimals = clamp(-Math.floor(Math.log10(step)), 0, 20);
  const separator = Math.max(-low, high) < 10000 ? "" : ","; // so that a year looks like one
  return range(Math.floor(high / step) - first + 1).map((index) => {
    const value = (first + index) * step;
    return [value, format(value, decimals).replaceAll(",", separator)];
  });
}

/** The limits of each column, with a little room around the rows. */
function limitsOf(rows) {
  return columnsOf(rows).map((column) => {
    const [low, high] = extent(column);
    const room = 0.06 * (high - low || Math.abs(low) || 1);
    return [low - room, high + room];
  });
}

function groupBy(items, keyOf) {
  const groups = new Map(items.map((item) => [keyOf(item), []]));
  for (const item of items) groups.get(keyOf(item)).push(item);
  return groups;
}

class Plot {
  /** `shape` is height over width; by default a unit is equally long on both axes. */
  constructor({ description, limits, names, shape, xTicks, yTicks }) {
    Object.assign(this, { limits, shape, xTicks, yTicks });
    this.svg = svg("svg", { role: "img", "aria-label": description });
    this.area = group("area", this.svg);
    const [xName, yName] = (names ?? []).map((name, j) => group(`name axis${j}`, name));
    this.node = names ? group("plot", yName, this.area, xName) : group("plot", this.area);
    this.hasAxes = Boolean(names);
  }

  /** Wipe the plot, fit it to its width and draw its axes. */
  clear() {
    const [x, y] = this.limits;
    const yTicks = this.hasAxes ? (this.yTicks ?? ticks(y, 5)) : [];
    this.area.style.marginLeft = `${Math.max(0, ...yTicks.map(labelWidth))}px`;
    this.width = Math.max(this.area.clientWidth, 40);
    this.height = Math.round(this.width * (this.shape ?? (y[1] - y[0]) / (x[1] - x[0])));
    fill(this.svg, { height: this.height }, []);
    this.layer = svg("svg", { width: this.width, height: this.height });
    this.svg.replaceChildren(this.layer);
    if (this.hasAxes) this.drawAxes(yTicks);
  }

  drawAxes(yTicks) {
    const [x, y] = this.limits;
    const room = Math.max(...ticks(x, 5).map(labelWidth), 36) + 20;
    for (const [value, text] of this.xTicks ?? ticks(x, Math.max(2, this.width / room))) {
      const [across] = this.pixel([value, y[0]]);
      this.add("path", { class: "grid", d: `M${across},0V${this.height}` });
      const half = labelWidth([value, text]) / 2;
      const place = { x: Math.min(across, this.width + 12 - half), y: this.height + 15 };
      this.svg.append(svg("text", { class: "tick below", ...place }, text));
    }
    for (const [value, text] of yTicks) {
      const [, down] = this.pixel([x[0], value]);
      this.add("path", { class: "grid", d: `M0,${down}H${this.width}` });
      this.svg.append(svg("text", { class: "tick beside", x: -5, y: down + 4 }, text));
    }
  }

  pixel([x, y]) {
    const [[left, right], [bottom, top]] = this.limits;
    return [((x - left) / (right - left)) * this.width, ((top - y) / (top - bottom)) * this.height];
  }

  point([across, down]) {
    const [[left, right], [bottom, top]] = this.limits;
    return [
      left + (across / this.width) * (right - left),
      top - (down / this.height) * (top - bottom),
    ];
  }

  pointAt(event) {
    const { left, top } = this.svg.getBoundingClientRect();
    return this.point([event.clientX - left, event.clientY - top]);
  }

  add(tag, attributes, ...children) {
    return this.layer.appendChild(svg(tag, attributes, ...children));
  }

  outline(points, kind) {
    this.add("path", { class: kind, d: polygon(points.map((point) => this.pixel(point))) });
  }

  line(points, kind) {
    this.add("polyline", {
      class: kind,
      points: points.map((point) => this.pixel(point)).join(" "),
    });
  }

  text(point, [dx, dy], text, anchor = "middle") {
    const [x, y] = this.pixel(point);
    this.add("text", { class: "label", x: x + dx, y: y + dy, "text-anchor": anchor }, text);
  }

  marker(point, label, size, kind = "") {
    const d = markerPath(label, this.pixel(point), size);
    this.add("path", { class: `mark class${label} ${kind}`, d });
  }

  /** Draw many rows at once, as one path for each class. */
  scatter(rows, labels, size, kind = "") {
    const paths = data.classes.map(() => "");
    rows.forEach((row, i) => (paths[labels[i]] += markerPath(labels[i], this.pixel(row), size)));
    paths.forEach((d, label) => this.add("path", { class: `mark class${label} ${kind}`, d }));
  }

  /** Like scatter, but rows that share a spot make one larger mark, its classes nested by count. */
  pile(rows, labels, size) {
    const spots = groupBy(range(rows.length), (row) => String(rows[row]));
    const alone = [...spots.values()].filter((spot) => spot.length === 1).flat();
    for (const spot of [...spots.values()].sort((a, b) => b.length - a.length)) {
      if (spot.length === 1) break;
      const classes = [...groupBy(spot, (row) => labels[row])];
      const outer = size * Math.min(Math.sqrt(spot.length), 3.5);
      let left = spot.length;
      for (const [label, members] of classes.sort(([, a], [, b]) => b.length - a.length)) {
        const radius = Math.max(outer * Math.sqrt(left / spot.length), 2);
        this.marker(rows[spot[0]], label, radius, "piled");
        left -= members.length;
      }
    }
    const pick = (values) => alone.map((row) => values[row]);
    this.scatter(pick(rows), pick(labels), size);
  }

  /** Join the query to its voters, and make them stand out. */
  voters(query, { voters }, rows, labels, size) {
    for (const { row, share } of voters) {
      this.line([query, rows[row]], `link class${labels[row]} ${share < 1 ? "shared" : ""}`);
    }
    for (const { row } of voters) this.marker(rows[row], labels[row], size, "voter");
  }

  /** Shade everything within `radius` of the center; `length` measures a step (dx, dy). */
  ball(center, radius, length, kind = "ball") {
    // Directions are spread evenly on the screen, or a thin ellipse would come out jagged.
    const [across, up] = this.limits.map(([low, high]) => high - low);
    const edge = around(720, () => 1).map(([x, y]) => {
      const step = [x * across, y * up];
      return step.map((value, j) => center[j] + (value * radius) / length(step));
    });
    this.outline(edge, kind);
  }
}

function labelWidth([, text]) {
  return 7 * text.length + 6;
}

/** Call `move` as a pointer drags over the plot. A finger that misses `grip` still scrolls. */
function onDrag(plot, move, grip) {
  let following = false;
  const { area } = plot;
  area.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    area.setPointerCapture(event.pointerId);
    following = event.pointerType !== "touch" || event.target === grip;
    if (following && event.target !== grip) move(plot.pointAt(event));
  });
  area.addEventListener("pointermove", (event) => {
    if (following && area.hasPointerCapture(event.pointerId)) move(plot.pointAt(event));
  });
  area.addEventListener("pointerup", (event) => {
    if (event.button === 0 && !following) move(plot.pointAt(event));
  });
}

/** Call `move` with a direction for each arrow key; Shift makes the step five times as long. */
function onArrows(node, move) {
  node.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    move(ARROWS[event.key].map((step) => step * (event.shiftKey ? 5 : 1)));
  });
}

function pin(node, [x, y]) {
  Object.assign(node.style, { left: `${x}px`, top: `${y}px` });
}

/** A query that the reader moves by mouse, finger or arrow keys, in multiples of `steps`. */
function draggable(plot, { name, at, steps, bounds = plot.limits, moved = () => {} }) {
  const description = `${name}. Move it with the arrow keys.`;
  const attributes = {
    class: "query",
    tabindex: 0,
    role: "application",
    "aria-label": description,
  };
  const node = plot.area.appendChild(html("div", attributes, html("span", {}, "?")));
  const query = {
    at,
    show(winner) {
      node.className = `query class${winner}`;
      pin(node, plot.pixel(query.at));
    },
  };
  function move(point) {
    query.at = point.map((value, j) => {
      const [low, high] = bounds[j].map((limit) => limit / steps[j]);
      const count = clamp(Math.round(value / steps[j]), Math.ceil(low), Math.floor(high));
      return Number((count * steps[j]).toPrecision(12));
    });
    moved(query.at);
    redraw();
  }
  onDrag(plot, move, node);
  onArrows(node, (direction) => move(query.at.map((value, j) => value + direction[j] * steps[j])));
  plot.area.addEventListener("mousedown", (event) => {
    event.preventDefault();
    node.focus({ preventScroll: true });
  });
  return query;
}

/** Paint each place in the plot with the class that `predict` gives it. */
function regionPainter(plot) {
  const canvas = html("canvas", { class: "regions", "aria-hidden": true });
  plot.area.prepend(canvas);

  function paint(predict, rows, block, finest) {
    Object.assign(canvas, { width: plot.width, height: plot.height });
    const pen = canvas.getContext("2d");
    const style = getComputedStyle(canvas);
    const colors = data.classes.map((_, label) => style.getPropertyValue(`--class${label}`));
    const known = new Map();
    function classAt(x, y) {
      const key = y * (plot.width + 2 * block) + x;
      if (!known.has(key)) known.set(key, predict(plot.point([x, y])));
      return known.get(key);
    }
    // Split a square only if its corners disagree, or if a row in it could make an island.
    function square(x, y, size, spots) {
      const label = classAt(x, y);
      const inside = spots.filter(([a, b]) => a >= x && a < x + size && b >= y && b < y + size);
      const corners = [
        [x + size, y],
        [x, y + size],
        [x + size, y + size],
      ];
      if (
        size <= finest ||
        (!inside.length && corners.every(([a, b]) => classAt(a, b) === label))
      ) {
        pen.fillStyle = colors[label];
        return pen.fillRect(x, y, size, size);
      }
      const half = size / 2;
      for (const dx of [0, half]) for (const dy of [0, half]) square(x + dx, y + dy, half, inside);
    }
    const spots = rows.map((row) => plot.pixel(row));
    for (let y = 0; y < plot.height; y += block) {
      const strip = spots.filter(([, b]) => b >= y && b < y + block);
      for (let x = 0; x < plot.width; x += block) square(x, y, block, strip);
    }
  }

  // A draft keeps up with a moving slider; the sharp picture follows when it rests.
  let timer;
  return (predict, rows) => {
    clearTimeout(timer);
    canvas.hidden = !predict;
    if (!predict) return;
    paint(predict, rows, 16, rows.length > 300 ? 8 : 4);
    timer = setTimeout(() => paint(predict, rows, 8, 1), 150);
  };
}
