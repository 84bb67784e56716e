// From ink to pixels. Drawings and training images alike become a list of [x, y] dots of ink,
// and the same steps then remove what should not matter: place, slant and size.

const SIDE = 16; // pixels along the picture that kNN compares
const BITMAP = 28; // pixels along a training image

/** The ink of each training image. The bytes are the lengths of alternate blank and inked runs. */
function unpackInk(base64, count) {
  const images = range(count).map(() => []);
  let position = 0;
  [...atob(base64)].forEach((byte, run) => {
    const end = position + byte.charCodeAt(0);
    for (; run % 2 === 1 && position < end; position++) {
      const line = Math.floor(position / BITMAP);
      images[Math.floor(line / BITMAP)].push([position % BITMAP, line % BITMAP]);
    }
    position = end;
  });
  return images;
}

/** A plain 1 with the flag that most of Europe gives it. `variant` varies it, and may add a foot. */
function withFlag(ink, variant) {
  const [xs, ys] = columnsOf(ink);
  const [top, bottom] = extent(ys);
  const middleAt = (y) => mean(xs.filter((_, dot) => Math.abs(ys[dot] - y) <= 1));
  const lean = Math.atan(-covariance(xs, ys) / covariance(ys, ys));
  const angle = lean + 0.45 + 0.08 * (variant % 7); // radians from straight down
  const length = (bottom - top) * (0.25 + 0.045 * (variant % 11));
  const flag = dotsAlong([middleAt(top), top + 1], [-Math.sin(angle), Math.cos(angle)], length);
  const foot = variant % 5 ? [] : dotsAlong([middleAt(bottom) - 4.5, bottom - 0.5], [1, 0], 9);
  return [...new Map([...ink, ...flag, ...foot].map((dot) => [String(dot), dot])).values()];
}

/** The dots of a straight stroke, about two wide, some of them repeated. */
function dotsAlong([x, y], [dx, dy], length) {
  return range(Math.ceil(2 * length)).flatMap((step) =>
    [-0.7, 0, 0.7].map((aside) =>
      [x + (step / 2) * dx + aside * dy, y + (step / 2) * dy - aside * dx].map(Math.round),
    ),
  );
}

/** Retrace strokes at the size of a training image, with a pen as broad as theirs. */
function inkOfStrokes(strokes) {
  const [across, down] = columnsOf(strokes.flat()).map(extent);
  const zoom = 36 / (Math.max(across[1] - across[0], down[1] - down[0]) || 1);
  const canvas = new OffscreenCanvas(48, 48);
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  const place = ([x, y]) => [6 + (x - across[0]) * zoom, 6 + (y - down[0]) * zoom];
  trace(
    pen,
    strokes.map((stroke) => stroke.map(place)),
    4.6,
  );
  const { data: rgba } = pen.getImageData(0, 0, 48, 48);
  return range(48 * 48)
    .filter((pixel) => rgba[4 * pixel + 3] > 127)
    .map((pixel) => [pixel % 48, Math.floor(pixel / 48)]);
}

function trace(pen, strokes, lineWidth) {
  Object.assign(pen, { lineWidth, lineCap: "round", lineJoin: "round" });
  pen.beginPath();
  for (const stroke of strokes) {
    // The tiny first step makes a single tap leave a dot.
    pen.moveTo(stroke[0][0] + 0.01, stroke[0][1]);
    for (const point of stroke) pen.lineTo(...point);
  }
  pen.stroke();
}

/** Center the ink, stand it upright and bring it to a standard size. */
function straighten(ink) {
  const [xs, ys] = columnsOf(ink);
  const [centerX, centerY] = [mean(xs), mean(ys)];
  const [xx, xy, yy] = [covariance(xs, xs), covariance(xs, ys), covariance(ys, ys)];
  const slant = clamp(xy / yy, -1, 1);
  const [width, height] = [xx - 2 * slant * xy + slant * slant * yy, yy].map(Math.sqrt);
  // A narrow digit is widened only part of the way, or a 1 would become a block.
  const longer = Math.max(width, height);
  const [zoomX, zoomY] = [width, height].map(
    (spread) => (0.22 * SIDE) / (spread ** 0.6 * longer ** 0.4),
  );
  const middle = (SIDE - 1) / 2;
  return ink.map(([x, y]) => [
    middle + (x - centerX - slant * (y - centerY)) * zoomX,
    middle + (y - centerY) * zoomY,
  ]);
}

/** SIDE x SIDE gray levels of length 1, so that the amount of ink does not matter either. */
function pixelsOf(ink) {
  const BLUR = 1.5;
  const pixels = new Float64Array(SIDE * SIDE);
  for (const [x, y] of straighten(ink)) {
    for (let line = Math.max(0, Math.ceil(y - BLUR)); line < Math.min(SIDE, y + BLUR); line++) {
      for (let j = Math.max(0, Math.ceil(x - BLUR)); j < Math.min(SIDE, x + BLUR); j++) {
        pixels[line * SIDE + j] += (BLUR - Math.abs(line - y)) * (BLUR - Math.abs(j - x));
      }
    }
  }
  const length = Math.hypot(...pixels);
  return pixels.map((value) => value / length);
}
