// The canvas's size, full screen, the cursor, and keeping a phone's display on.

const stage = document.getElementById("stage");
const canvas = document.getElementById("screen");
// A third pixel to the point cannot be seen, and would more than double the drawing.
const MOST_DENSITY = 2;

let touch = matchMedia("(pointer: coarse)").matches;
let fitted = "";

// A phone that is short of memory may wipe every canvas, and Python would not know to draw them again.
canvas.addEventListener("contextrestored", () => location.reload());

export function notePointer(type) {
  touch = type !== "mouse";
}

function measure() {
  const [width, height] = [stage.clientWidth, stage.clientHeight].map((px) => Math.max(1, px));
  const density = Math.min(devicePixelRatio, MOST_DENSITY);
  const pixels = [width, height].map((px) => Math.max(1, Math.round(px * density)));
  return { size: [width, height], pixels, touch, full_screen: !!document.fullscreenElement };
}

export function hasChanged() {
  return JSON.stringify(measure()) !== fitted;
}

export function fit_screen() {
  const wanted = measure();
  const [width, height] = wanted.pixels;
  // Setting the size wipes the canvas, even when it is the same.
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  [canvas.style.width, canvas.style.height] = wanted.size.map((px) => `${px}px`);
  return (fitted = JSON.stringify(wanted));
}

export function can_fill_screen() {
  return !!document.fullscreenEnabled;
}

export function set_full_screen(on) {
  if (on === !!document.fullscreenElement || !can_fill_screen()) return;
  const change = on ? document.documentElement.requestFullscreen() : document.exitFullscreen();
  // A browser refuses unless the visitor has just pressed something.
  change.catch(() => {});
}

export function show_cursor(visible) {
  canvas.style.cursor = visible ? "" : "none";
}

// Only HTTPS has a wake lock, and it ends whenever the tab is hidden.
export function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}
