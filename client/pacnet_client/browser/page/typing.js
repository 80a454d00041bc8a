// Text entry and the clipboard. Only a real input element gets input methods and a phone's keyboard.
// For a finger it is shown and holds the text. Otherwise it is unseen, and passes on what is typed.

import { report } from "./input.js";

const field = document.getElementById("field");
let pasted;

const isShown = () => !field.classList.contains("unseen");

export function show_field(description) {
  const { box, shown, text, max_chars, secret, placeholder } = JSON.parse(description);
  const [left, top, width, height] = box.map((px) => `${px}px`);
  Object.assign(field.style, { left, top, width, height });
  field.classList.toggle("unseen", !shown);
  field.type = secret ? "password" : "text";
  field.placeholder = placeholder;
  // The browser counts in UTF-16, where a character may take two places.
  field.maxLength = shown ? 2 * max_chars : 10_000;
  const isNew = field.hidden;
  if (!field.dataset.composing && field.value !== text) field.value = shown ? text : "";
  field.hidden = false;
  if (isNew || !shown) field.focus({ preventScroll: true });
  if (isNew) field.select();
}

export function hide_field() {
  field.blur();
  field.hidden = true;
}

function passOn() {
  if (field.value) report("text", field.value, false);
  field.value = "";
}

field.addEventListener("compositionstart", () => (field.dataset.composing = "yes"));
field.addEventListener("compositionend", () => {
  delete field.dataset.composing;
  if (isShown()) return;
  report("composing", "");
  passOn();
});
field.addEventListener("input", () => {
  if (isShown()) report("text", field.value, true);
  else if (field.dataset.composing) report("composing", field.value);
  else passOn();
});

// Plain HTTP has no clipboard object, but these two older ways work everywhere.
// The keys that caused a paste reach Python with it, and Python then asks for the text.
field.addEventListener("paste", (event) => {
  if (isShown()) return;
  event.preventDefault();
  pasted = event.clipboardData.getData("text/plain");
});

export function take_pasted() {
  const text = pasted;
  pasted = undefined;
  return text;
}

// The text arrives later, as if it had been typed, and only if the visitor allows it.
export function ask_for_clipboard() {
  const typeOut = (text) => report("text", text.trim(), false);
  return !!navigator.clipboard?.readText().then(typeOut, () => {});
}

export function copy(text) {
  const focused = document.activeElement;
  const holder = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  Object.assign(holder.style, { position: "fixed", opacity: 0 });
  document.body.append(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  focused?.focus({ preventScroll: true });
  return copied;
}
