// Carries out the drawing that pygame/batch.py queues. Canvases are known by number.

const BLENDS = ["source-over", "lighter", "multiply", "lighten", "destination-out"];
const FONTS = 'Helvetica, Arial, "Liberation Sans", Roboto, sans-serif';
// Some surfaces are made and dropped in every frame, and a new canvas is slow to make.
const MOST_SPARES = 16;

const contexts = new Map([[0, document.getElementById("screen").getContext("2d", { alpha: false })]]);
const spares = [];
const ruler = blank(32, 32, { willReadFrequently: true });

function blank(width, height, options) {
  const canvas = document.createElement("canvas");
  canvas.width = width;
  canvas.height = height;
  return canvas.getContext("2d", options);
}

// Safari counts a canvas against a limit until it is collected, unless it is emptied first.
function discard(context) {
  context.canvas.width = context.canvas.height = 0;
}

function css(rgba) {
  return "#" + rgba.toString(16).padStart(8, "0");
}

function takeSpare(width, height) {
  const at = spares.findIndex(({ canvas }) => canvas.width === width && canvas.height === height);
  if (at < 0) return blank(width, height);
  const [context] = spares.splice(at, 1);
  context.clearRect(0, 0, width, height);
  return context;
}

function keepSpare(context) {
  spares.push(context);
  if (spares.length > MOST_SPARES) discard(spares.shift());
}

function create(number, width, height, hasAlpha) {
  contexts.set(number, takeSpare(width, height));
  if (!hasAlpha) fill(number, 0, 0, width, height, 255, 0);
}

function free(number) {
  keepSpare(contexts.get(number));
  contexts.delete(number);
}

function blit(to, from, fromX, fromY, width, height, x, y, alpha, blend) {
  if (!width || !height) return;
  const context = contexts.get(to);
  if (alpha < 255) context.globalAlpha = alpha / 255;
  if (blend) context.globalCompositeOperation = BLENDS[blend];
  context.drawImage(contexts.get(from).canvas, fromX, fromY, width, height, x, y, width, height);
  if (alpha < 255) context.globalAlpha = 1;
  if (blend) context.globalCompositeOperation = BLENDS[0];
}

// As in pygame, a see-through colour replaces what was there, and is not laid over it.
function fill(to, x, y, width, height, rgba, blend) {
  const context = contexts.get(to);
  if (blend) context.globalCompositeOperation = BLENDS[blend];
  else if (rgba % 256 < 255) context.clearRect(x, y, width, height);
  context.fillStyle = css(rgba);
  if (rgba % 256) context.fillRect(x, y, width, height);
  if (blend) context.globalCompositeOperation = BLENDS[0];
}

// A browser's filter reads only the nearest pixels, so a large reduction goes by halves.
function scale(to, from, x, y, width, height) {
  const context = contexts.get(to);
  const goal = context.canvas;
  const halves = [];
  let source = contexts.get(from).canvas;
  while (width > 2 * goal.width || height > 2 * goal.height) {
    const half = takeSpare(
      width > 2 * goal.width ? Math.max(2 * goal.width, Math.ceil(width / 2)) : width,
      height > 2 * goal.height ? Math.max(2 * goal.height, Math.ceil(height / 2)) : height,
    );
    half.drawImage(source, x, y, width, height, 0, 0, half.canvas.width, half.canvas.height);
    halves.push(half);
    source = half.canvas;
    [x, y, width, height] = [0, 0, source.width, source.height];
  }
  context.drawImage(source, x, y, width, height, 0, 0, goal.width, goal.height);
  halves.forEach(keepSpare);
}

// A running mean of shifted copies, across and then down. Safari has no canvas filters.
function blur(number, radius) {
  const context = contexts.get(number);
  const before = blank(context.canvas.width, context.canvas.height);
  for (const [dx, dy] of [[1, 0], [0, 1]]) {
    before.drawImage(context.canvas, 0, 0);
    for (let copies = 2; copies <= 2 * radius + 1; copies++) {
      const shift = (copies >> 1) * (copies % 2 ? 1 : -1);
      context.globalAlpha = 1 / copies;
      context.drawImage(before.canvas, dx * shift, dy * shift);
    }
  }
  context.globalAlpha = 1;
  discard(before);
}

// Makes an operation of `trace`, which is given a context with the clip, origin and colour set.
function shape(trace) {
  return (to, left, top, right, bottom, originX, originY, rgba, lineWidth, ...numbers) => {
    const context = contexts.get(to);
    context.save();
    if (right - left < context.canvas.width || bottom - top < context.canvas.height) {
      context.beginPath();
      context.rect(left, top, right - left, bottom - top);
      context.clip();
    }
    context.translate(originX, originY);
    const draw = (colour) => {
      context.fillStyle = context.strokeStyle = colour;
      context.beginPath();
      trace(context, lineWidth, ...numbers);
    };
    if (rgba % 256 < 255) {
      context.globalCompositeOperation = "destination-out";
      draw("#000");
      context.globalCompositeOperation = "lighter";
    }
    draw(css(rgba));
    context.restore();
  };
}

function box(context, line, x, y, width, height, radius) {
  context.roundRect(x, y, width, height, radius);
  if (line && 2 * line < Math.min(width, height)) {
    const inner = Math.max(0, radius - line);
    context.roundRect(x + line, y + line, width - 2 * line, height - 2 * line, inner);
  }
  context.fill("evenodd");
}

function ellipse(context, line, x, y, across, down) {
  context.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  if (line && line < Math.min(across, down)) {
    context.ellipse(x, y, across - line, down - line, 0, 0, 2 * Math.PI);
  }
  context.fill("evenodd");
}

function lines(context, line, ...points) {
  for (let at = 0; at < points.length; at += 2) context.lineTo(points[at], points[at + 1]);
  context.lineWidth = line;
  context.lineJoin = "round";
  context.stroke();
}

// pygame includes the pixels that the outline passes through.
function polygon(context, line, ...points) {
  lines(context, 1, ...points, points[0], points[1]);
  context.fill("evenodd");
}

const OPERATIONS = [
  ...[create, free, blit, fill, scale, blur],
  ...[box, ellipse, polygon, lines].map(shape),
];

export function paint(operations) {
  const numbers = operations.toJs();
  for (let at = 0; at < numbers.length; ) {
    const end = at + 2 + numbers[at + 1];
    OPERATIONS[numbers[at]].apply(null, numbers.subarray(at + 2, end));
    at = end;
  }
}

function font(sizePx) {
  return `bold ${sizePx}px ${FONTS}`;
}

export function text_width(text, sizePx) {
  ruler.font = font(sizePx);
  return ruler.measureText(text).width;
}

export function write_text(number, text, sizePx, baseline, rgba, rightToLeft) {
  const context = contexts.get(number);
  context.font = font(sizePx);
  context.fillStyle = css(rgba);
  context.direction = rightToLeft ? "rtl" : "ltr";
  context.textAlign = "left";
  // Accents and tails that reach beyond the line are squeezed into it.
  const { actualBoundingBoxAscent: up, actualBoundingBoxDescent: down } = context.measureText(text);
  const [top, bottom] = [Math.max(0, baseline - up), Math.min(sizePx, baseline + down)];
  const squeeze = (bottom - top) / (up + down) || 1;
  context.setTransform(1, 0, 0, squeeze, 0, top + up * squeeze);
  context.fillText(text, 0, 0);
  context.resetTransform();
}

// A character that no font has is drawn just as one that does not exist.
export function has_glyph(char) {
  const [drawn, missing] = [char, "\u{10ffff}"].map((text) => {
    ruler.clearRect(0, 0, 32, 32);
    ruler.font = font(16);
    ruler.fillText(text, 8, 22);
    return ruler.getImageData(0, 0, 32, 32).data;
  });
  return drawn.some((value, at) => value !== missing[at]);
}

export function canvasCount() {
  return contexts.size;
}
