// Downloads Pyodide, and then the game while Pyodide starts.

const { build, runtime } = document.documentElement.dataset;
// Unpacked, and near enough for a progress bar.
const EXPECTED_BYTES = 17e6;
const STALLED_MS = 30_000;

export function loadPython(onProgress) {
  return new Promise((resolve, reject) => {
    let watchdog;
    let bytes = 0;
    const heard = (count) => {
      bytes += count;
      onProgress(Math.min(bytes / EXPECTED_BYTES, 1));
      clearTimeout(watchdog);
      watchdog = setTimeout(() => reject(new Error("The download has stalled.")), STALLED_MS);
    };
    heard(0);
    load(heard, reject).then(resolve, reject);
  });
}

async function load(heard, reject) {
  if (!globalThis.WebAssembly) throw new Error("This browser has no WebAssembly.");
  const base = new URL(runtime, location).href;
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;

  // `response` resolves once it has begun to arrive, and `ended` once it is all here.
  function download(url) {
    const response = fetch(url).then((answer) => {
      if (!answer.ok) throw new Error(`${url} answered ${answer.status}.`);
      return answer;
    });
    const ended = response.then((answer) => count(answer.clone(), heard));
    ended.catch(reject);
    return { response, ended };
  }

  // Pyodide would ask for these one after another. It also only logs a failed download or
  // compilation, and then waits for ever. So we start them all, and watch over both.
  const files = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
  const started = new Map(files.map((name) => [base + name, download(base + name)]));
  globalThis.fetch = (url, options) => started.get(String(url))?.response ?? fetch(url, options);
  WebAssembly.instantiateStreaming = (...given) => {
    const instance = instantiateStreaming(...given);
    instance.catch(reject);
    return instance;
  };
  try {
    const [pyodide, game] = await Promise.all([
      Promise.all([import(base + "pyodide.mjs"), import(base + "pyodide.asm.mjs")]).then(
        ([{ loadPyodide }]) => loadPyodide({ indexURL: base }),
      ),
      // The game is not needed until Python has started, so it has the line to itself meanwhile.
      Promise.all([...started.values()].map(({ ended }) => ended))
        .then(() => download(`${build}/game.zip`).response)
        .then((response) => response.arrayBuffer()),
    ]);
    pyodide.FS.writeFile("/game.zip", new Uint8Array(game));
    pyodide.pyimport("sys").path.insert(0, "/game.zip");
    return pyodide;
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

async function count(response, heard) {
  const reader = response.body.getReader();
  for (let part; !(part = await reader.read()).done; ) heard(part.value.length);
}
