// Unpacks Python and the sketch, and then gives the sketch a turn at each refresh of the screen.
"use strict";

const byId = (id) => document.getElementById(id);
const HOMES = ["/sketch", "/home/pyodide"]; // What the sketch saves in these is kept.
const STORE = `sketch at ${location.pathname}`;
const MOST_PIXELS = 5e6; // Of the canvas. More would slow a phone.
// Pyodide imports asyncio, which takes a quarter of the start. No sketch may use it, so this stands in.
const NO_ASYNCIO = `
class Anything:
    def __init__(self, *args, **options): pass
    def __class_getitem__(cls, item): return cls
def __getattr__(name):
    if name.startswith("__"): raise AttributeError(name)
    return type(name, (Anything,), {})
`;

const encoded = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

function decoded(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes;
}

async function unpacked(id, type = "") {
  const stream = new Response(decoded(byId(id).textContent)).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

function tell(words, canRestart = true) {
  byId("words").textContent = words;
  byId("again").hidden = !canRestart;
  byId("message").hidden = !words;
}

// Python looks at this as it runs. The number 2 raises KeyboardInterrupt in it.
const clock = {
  deadline: Infinity,
  looks: 0,
  get 0() {
    return ++this.looks % 64 === 0 && performance.now() > this.deadline ? 2 : 0;
  },
  set 0(value) {},
  timed(seconds, call) {
    this.deadline = performance.now() + 1000 * seconds;
    try {
      return call();
    } finally {
      this.deadline = Infinity;
    }
  },
};

const images = new Map(); // Each image's number and size, by its path.
const families = new Map(); // Each font's family, by its path or its name.
const ruler = new OffscreenCanvas(1, 1).getContext("2d");
let lastNumber = 0;

// What Python calls.
const page = {
  draw: (list) => carryOut(list.toJs()),
  resize(width, height) {
    document.documentElement.style.setProperty("--shape", width / height);
    const fit = Math.min(innerWidth / width, innerHeight / height) * devicePixelRatio;
    density = Math.max(1, Math.min(fit, Math.sqrt(MOST_PIXELS / (width * height))));
    const kept = surfaces.get(0)?.style;
    openSurface(0, byId("canvas"), width, height);
    Object.assign(style, kept);
    commands.background(0xffcccccc);
  },
  newCanvas(width, height) {
    openSurface(++lastNumber, new OffscreenCanvas(1, 1), width, height);
    return lastNumber;
  },
  image: (path) => images.get(path),
  font: (name) => families.get(name),
  width(line, family, size, isKerned) {
    Object.assign(ruler, { font: fontOf(family, size), fontKerning: isKerned ? "normal" : "none" });
    ruler.textRendering = "geometricPrecision";
    return ruler.measureText(line).width;
  },
  // How far a d rises and a p falls. Chromium rounds these up to a pixel, and by more above this size.
  extents(family) {
    ruler.font = fontOf(family, 250);
    const pixels = [ruler.measureText("d").actualBoundingBoxAscent, ruler.measureText("p").actualBoundingBoxDescent];
    return pixels.map((length) => (Number.isInteger(length) ? length - 0.5 : length) / 250);
  },
  setTitle: (title) => (document.title = title),
  setCursor: (cursor) => (byId("canvas").style.cursor = cursor),
  showHint: (hint) => (byId("hint").textContent = hint),
  openLink: (address) => /^https?:/.test(address) && open(address, "_blank", "noopener"),
  stopTheClock: () => (clock.deadline = Infinity),
};

// A browser decodes images and fonts in the background, but py5 loads them at once.
async function decodeAhead(path, bytes, settings) {
  if (/\.(png|jpe?g|gif|bmp|webp)$/i.test(path)) {
    const bitmap = await createImageBitmap(new Blob([bytes]));
    const number = ++lastNumber;
    pictures.set(number, Object.assign(bitmap, { standsFor: settings.sizes[path] }));
    images.set(path, [number, ...(settings.sizes[path] ?? [bitmap.width, bitmap.height])]);
  } else if (/\.(ttf|otf)$/i.test(path)) {
    const names = settings.fonts[path] ?? [];
    const family = names.includes("ProcessingSans") ? "ProcessingSans" : `font${++lastNumber}`;
    document.fonts.add(await new FontFace(family, bytes).load());
    for (const name of [path, ...names]) families.set(name, family);
  }
}

async function loadPython() {
  const script = async (id) => URL.createObjectURL(await (await unpacked(id, "text/javascript")).blob());
  const files = { "pyodide.asm.wasm": unpacked("pyodide.asm.wasm", "application/wasm"), "python_stdlib.zip": unpacked("python_stdlib.zip") };
  const [loader, runtime] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(async (id) => import(await script(id))));
  const indexURL = "https://inside.invalid/";
  const usualFetch = window.fetch;
  window.fetch = (address, ...more) => files[String(address).replace(indexURL, "")] ?? usualFetch(address, ...more);
  const lockFileContents = { info: { abi_version: "2026_0" }, packages: {} };
  const env = { PYTHONDONTWRITEBYTECODE: "1", PYTHONPATH: "/py5" };
  const fsInit = (FS) => {
    FS.mkdirTree("/py5");
    FS.writeFile("/py5/asyncio.py", NO_ASYNCIO);
  };
  return loader.loadPyodide({ indexURL, lockFileContents, env, fsInit, createPyodideModule: runtime.default });
}

function keepSavedFiles(FS) {
  const write = (path, bytes) => {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes);
  };
  const changed = (path) => {
    const facts = FS.stat(path);
    if (!FS.isDir(facts.mode)) return facts.mtime.getTime() ? [[path, facts.mtime.getTime(), facts.size]] : [];
    return FS.readdir(path).flatMap((name) => (name === "." || name === ".." ? [] : changed(`${path}/${name}`)));
  };
  let known = "[]";
  const store = () => {
    const files = HOMES.flatMap(changed);
    if (JSON.stringify(files) === known) return;
    known = JSON.stringify(files);
    try {
      localStorage[STORE] = JSON.stringify(files.map(([path]) => [path, encoded(FS.readFile(path))]));
    } catch {
      tell("This browser would not keep the file that the sketch saved. It will be gone on the next visit.", false);
    }
  };
  const restore = () => {
    try {
      for (const [path, content] of JSON.parse(localStorage[STORE] ?? "[]")) write(path, decoded(content));
      known = JSON.stringify(HOMES.flatMap(changed));
    } catch {} // A browser that keeps nothing is told of when the sketch first saves.
    setInterval(store, 500);
    addEventListener("pagehide", store);
  };
  return { write, restore };
}

async function start() {
  const loading = loadPython();
  const { settings, files } = await (await unpacked("sketch")).json();
  const contents = Object.entries(files).map(([path, content]) => [path, decoded(content)]);
  await Promise.all(contents.map(([path, bytes]) => decodeAhead(path, bytes, settings).catch(() => {})));
  const pyodide = (window.pyodide = await loading);
  const saved = keepSavedFiles(pyodide.FS);
  for (const [path, bytes] of contents) {
    saved.write(path, bytes);
    pyodide.FS.utime(path, 0, 0);
  }
  saved.restore();
  const python = pyodide.pyimport("sketches.web.browser.start");
  const [tick, seconds] = [python.tick, python.MOST_SECONDS];
  pyodide.setInterruptBuffer(clock);
  page.resize(100, 100);
  settings.screen = [innerWidth, innerHeight];
  const failure = clock.timed(seconds, () => python.begin(page, pyodide.toPy(settings)));
  document.documentElement.style.removeProperty("--shape");
  listenToThePointer(byId("canvas"));
  listenToTheKeys(byId("typing"), byId("keyboard"));
  byId("keyboard").hidden = !settings.takes_keys;

  let turns = 0;
  function turn(now) {
    const events = pyodide.toPy(waiting.splice(0));
    const ending = clock.timed(seconds, () => tick(now, events));
    events.destroy();
    if (++turns === 2 || ending) document.body.className = "live"; // The first turn is setup's.
    if (ending) tell(ending);
    else requestAnimationFrame(turn);
  }
  document.body.className = failure ? "live" : "ready";
  if (failure) tell(failure);
  else requestAnimationFrame(turn);
}

byId("again").onclick = () => location.reload();
byId("about").onclick = () => byId("notices").showModal();
start().catch((error) => tell(`Python could not start in this browser. ${error}`));
