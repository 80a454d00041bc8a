// Loads Python while the visitor fills in the form, and then lets it run the page.

import * as address from "./address.js";
import * as canvases from "./canvases.js";
import * as door from "./door.js";
import * as input from "./input.js";
import * as loop from "./loop.js";
import { loadPython } from "./runtime.js";
import * as screen from "./screen.js";
import * as sockets from "./sockets.js";
import * as sound from "./sound.js";
import * as storage from "./storage.js";
import * as typing from "./typing.js";

// What Python can call. ../host.pyi lists it.
const host = Object.assign({}, address, canvases, input, screen, sockets, sound, storage, typing);

async function load() {
  const pyodide = await loadPython(door.showProgress);
  pyodide.pyimport("sys").modules.set("pacnet_client.browser.host", host);
  pyodide.pyimport("pacnet_client.browser.pygame").install();
  return { pyodide, page: pyodide.pyimport("pacnet_client.browser.main").Page(location.href) };
}

async function play({ page }) {
  door.showLoaded();
  const typedName = await answered;
  page.join(location.href, typedName);
  loop.start(page);
}

async function giveUp(error) {
  await address.reload_if_upgraded();
  const advice = "Check your connection, and that your browser is up to date.";
  door.fail(`The game could not be loaded. ${advice}`, error);
}

const answered = door.ask();
export const loaded = load();
loaded.then(play, giveUp).catch(loop.crash);
