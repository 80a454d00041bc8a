// The plain HTML in front of the game: the form, the progress bar and messages.

import { fragment, set_fragment } from "./address.js";
import { read_stored } from "./storage.js";

const element = (id) => document.getElementById(id);
const link = fragment();
const needsCode = document.documentElement.dataset.code === "needed" && !link.get("code");

element("unstarted").remove();
// A server that has no name of its own would only repeat the heading.
element("server").hidden = element("server").textContent === "pacnet";
element("again").addEventListener("click", () => location.reload());

// Resolves, with the name if one was typed, once the address has all that is needed to join.
export async function ask() {
  // A reload finds this tab's name, and so gets back in unasked.
  const known = link.get("name") || read_stored("name", true);
  if (!needsCode && (known || link.has("watch"))) return "";

  const [form, name, code] = ["form", "name", "code"].map(element);
  name.value = known || read_stored("name", false);
  code.required = needsCode;
  element("code-row").hidden = !needsCode;
  form.hidden = false;
  (needsCode && name.value ? code : name).focus();
  const { submitter } = await new Promise((resolve) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      resolve(event);
    };
  });
  form.hidden = true;
  link.delete("name");
  link.delete("watch");
  if (submitter === element("watch")) link.set("watch", "");
  if (needsCode) link.set("code", code.value);
  set_fragment(link.toString());
  return name.value;
}

export function showProgress(share) {
  // The last part is starting Python.
  element("progress").value = 0.9 * share;
}

export function showLoaded() {
  // It keeps its place, or the buttons would move under a finger.
  element("loading").style.visibility = "hidden";
}

export function close() {
  element("door").hidden = true;
}

export function fail(message, error) {
  console.error(error);
  element("loading").hidden = element("form").hidden = true;
  element("door").hidden = element("details").hidden = element("again").hidden = false;
  element("message").textContent = message;
  element("details").textContent = error.message ?? String(error);
  element("details").scrollTop = element("details").scrollHeight;
}
