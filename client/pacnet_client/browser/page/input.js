// Queues reports of keys, pointers and gamepads for pygame/event.py.

import { notePointer } from "./screen.js";

const canvas = document.getElementById("screen");
const field = document.getElementById("field");
const BROWSERS_OWN_KEYS = ["F5", "F12"];
const WHEEL_NOTCH_PX = 50;

let reports = [];
let wheelPx = 0;
// By index, each gamepad's buttons and sticks as last reported.
const pads = new Map();

export function report(...parts) {
  reports.push(parts);
}

export function take_events() {
  readPads();
  if (!reports.length) return "";
  const taken = JSON.stringify(reports);
  reports = [];
  return taken;
}

// `atOnce` runs a frame. Safari allows the keyboard and the clipboard only while it handles a tap.
export function listen(atOnce, signal) {
  const on = (target, type, handle) => {
    target.addEventListener(type, handle, { signal, passive: false });
  };
  on(window, "keydown", key);
  on(window, "keyup", key);
  on(window, "blur", () => report("blur"));
  on(document, "visibilitychange", () => document.hidden && report("blur"));
  on(canvas, "pointerdown", (event) => {
    notePointer(event.pointerType);
    canvas.setPointerCapture(event.pointerId);
    pointer("down", event);
  });
  on(canvas, "pointermove", (event) => pointer("move", event));
  on(canvas, "pointercancel", (event) => pointer("cancel", event));
  on(canvas, "pointerup", (event) => {
    pointer("up", event);
    atOnce();
  });
  on(canvas, "wheel", wheel);
  // These would scroll, zoom, select, open a menu or take the focus from the text field.
  for (const type of ["touchstart", "touchmove", "touchend", "gesturestart", "contextmenu"]) {
    on(canvas, type, (event) => event.cancelable && event.preventDefault());
  }
  on(canvas, "mousedown", (event) => {
    event.preventDefault();
    window.focus();
  });
}

function key(event) {
  const { code, key, shiftKey, ctrlKey, altKey, metaKey } = event;
  const down = event.type === "keydown";
  // The input method has it. Safari marks the key that ends a composition only by this number.
  if (down && (event.isComposing || event.keyCode === 229)) return;
  const typing = document.activeElement === field;
  const fieldEdits = typing && !field.classList.contains("unseen");
  if (down && fieldEdits && key !== "Enter" && key !== "Escape") return;
  const forBrowser = ctrlKey || metaKey || altKey || BROWSERS_OWN_KEYS.includes(code);
  if (!forBrowser && (!typing || key === "Tab")) event.preventDefault();
  // A phone's keyboard names its Enter key, but gives it no position.
  if (!event.repeat) report("key", down, code || key, key, shiftKey, ctrlKey, altKey, metaKey);
}

function pointer(phase, event) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const [x, y] = [event.clientX - left, event.clientY - top];
  if (event.pointerType === "mouse") report("mouse", phase, x, y, event.button, event.buttons);
  else if (phase !== "move" || event.buttons) {
    report("finger", phase, event.pointerId, x / width, y / height);
  }
}

// A wheel moves by a notch or more at a time, and a touchpad by a few pixels.
function wheel(event) {
  if (event.ctrlKey) return;
  event.preventDefault();
  const byLines = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL;
  wheelPx += event.deltaY * (byLines ? WHEEL_NOTCH_PX : 1);
  if (Math.abs(wheelPx) < WHEEL_NOTCH_PX) return;
  report("wheel", Math.sign(wheelPx));
  wheelPx = 0;
}

function readPads() {
  const present = [...(navigator.getGamepads?.() ?? [])].filter((pad) => pad?.connected);
  for (const index of pads.keys()) {
    if (present.some((pad) => pad.index === index)) continue;
    pads.delete(index);
    report("pad", index, false);
  }
  for (const { index, buttons, axes } of present) {
    if (!pads.has(index)) report("pad", index, true);
    const before = pads.get(index) ?? { button: [], axis: [] };
    const now = { button: buttons.map(({ pressed }) => +pressed), axis: axes.slice(0, 2) };
    for (const kind of ["button", "axis"]) {
      now[kind].forEach((value, number) => {
        if (value !== (before[kind][number] ?? 0)) report(kind, index, number, value);
      });
    }
    pads.set(index, now);
  }
}
