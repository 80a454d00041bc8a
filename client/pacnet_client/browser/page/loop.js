// Calls Python for each frame, and stops for good with a message if it raises.

import * as door from "./door.js";
import { listen, report } from "./input.js";
import { hasChanged, stayAwake } from "./screen.js";

// A hidden tab gets no animation frames, and its timers may slow to one a minute. So what arrives
// on a socket drives it as well.
const UNSEEN_FRAME_MS = 250;

const running = new AbortController();
// Looking one up makes a new proxy each time, which only the collector would free.
const methods = {};
let page;
let lastFrameMs = 0;

export function start(python) {
  page = python;
  listen(frame, running.signal);
  stayAwake();
  document.addEventListener("visibilitychange", () => {
    invoke(document.hidden ? "hidden" : "shown");
    stayAwake();
  });
  // Even after a crash, as this is what keeps the seat over a reload.
  addEventListener("pagehide", () => page.leaving());
  // A page that the Back button brings out of the browser's cache has lost its socket and token.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  setInterval(catchUp, UNSEEN_FRAME_MS);
  if (document.hidden) invoke("hidden");
  door.close();
  animate();
}

export function call(method, ...given) {
  invoke(method, given);
  catchUp();
}

function invoke(method, given = []) {
  if (running.signal.aborted) return;
  try {
    (methods[method] ??= page[method].copy())(...given);
  } catch (error) {
    crash(error);
  }
}

function frame() {
  lastFrameMs = performance.now();
  if (hasChanged()) {
    invoke("resized");
    report("resize");
  }
  invoke("frame");
}

function animate() {
  frame();
  // A timer lets the browser show the frame first.
  setTimeout(invoke, 0, "prepare");
  if (!running.signal.aborted) requestAnimationFrame(animate);
}

function catchUp() {
  if (performance.now() - lastFrameMs >= UNSEEN_FRAME_MS) frame();
}

export function crash(error) {
  running.abort();
  dispatchEvent(new Event("crash"));
  door.fail("Sorry, the game has stopped. Try again, and you will get your seat back.", error);
}
