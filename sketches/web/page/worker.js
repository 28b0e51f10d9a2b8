// Runs Python and draws, on a thread of its own, so that no loop can hang the tab. python.js sends it requests.

const HOMES = ["/sketch", "/home/pyodide"]; // What the sketch saves in these is kept.
const MOST_PIXELS = 5e6; // Of the canvas. More would slow a phone.
// Pyodide imports its event loop and its package loader, which take half of the start. No sketch uses them.
// Python compiles each module of its zip twice, once only to learn the file's name.
const STAND_INS = `
import sys, zipimport
def compile_once(path, source, usual=zipimport._compile_source, done={}):
    return done.get(path) or done.setdefault(path, usual(path, source))
zipimport._compile_source = compile_once
class Anything:
    def __init__(self, *args, **options): pass
    def __str__(self): return "/py5"
    def __class_getitem__(cls, item): return cls
def anything(name):
    if name.startswith("__"): raise AttributeError(name)
    return type(name, (Anything,), {})
for name in ("asyncio", "pyodide.webloop", "pyodide._package_loader"):
    sys.modules[name] = type(sys)(name)
    vars(sys.modules[name]).update(__getattr__=anything, SITE_PACKAGES=Anything(), DSO_DIR=Anything())
`;

let settings, parts, screenCanvas, loading, tick;
let hasWritten = false;
const tellThePage = (name, ...values) => postMessage([name, ...values]);

// Python looks at this as it runs. The number 2 raises KeyboardInterrupt in it.
const clock = {
  deadline: Infinity,
  looks: 0,
  get 0() {
    return ++this.looks % 64 === 0 && performance.now() > this.deadline ? 2 : 0;
  },
  set 0(value) {},
  timed(seconds, call) {
    [this.seconds, this.deadline] = [seconds, performance.now() + 1000 * seconds];
    try {
      return call();
    } finally {
      this.deadline = Infinity;
    }
  },
};

const images = new Map(); // Each image's number and size, by its file's fingerprint.
const families = new Map(); // Each font's family, by its file's fingerprint or its name.
const fingerprintOf = (bytes) => `${bytes.length} ${bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 16777619), 0)}`;
const ruler = new OffscreenCanvas(1, 1).getContext("2d");
let lastNumber = 0;

// What Python calls.
const page = {
  draw: (list) => carryOut(list.toJs()),
  tell: tellThePage,
  resize(number, width, height) {
    tellThePage("resize", width, height);
    const fit = Math.max(...settings.rooms.map(([across, down]) => Math.min(across / width, down / height)));
    density = settings.has_pixels ? 1 : Math.max(1, Math.min(fit, Math.sqrt(MOST_PIXELS / (width * height))));
    const kept = surfaces.get(number)?.style;
    openSurface(number, number ? new OffscreenCanvas(1, 1) : screenCanvas, width, height);
    Object.assign(style, kept);
    commands.background(0xffcccccc);
  },
  newCanvas(width, height) {
    openSurface(++lastNumber, new OffscreenCanvas(1, 1), width, height);
    return lastNumber;
  },
  image: (path) => images.get(fingerprintOf(pyodide.FS.readFile(path))),
  font: (name) => families.get(name.startsWith("/") ? fingerprintOf(pyodide.FS.readFile(name)) : name),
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
  // The next three take a picture's number and the size that it stands for.
  read: (number, fullWidth, fullHeight, x, y, width, height) =>
    swapped(sheetOf(number, fullWidth, fullHeight, x, y, width, height).getImageData(0, 0, width, height).data),
  download(number, width, height, name, type) {
    sheetOf(number, width, height, 0, 0, width, height).canvas.convertToBlob({ type }).then((blob) => tellThePage("download", blob, name));
  },
  cursor(number, width, height, x, y) {
    sheetOf(number, width, height, 0, 0, width, height).canvas.convertToBlob().then((blob) => tellThePage("cursorPicture", blob, x, y));
  },
  write(number, width, bytes, isOpaque) {
    const pixels = swapped(new Uint8ClampedArray(bytes.toJs()), isOpaque);
    if (pixels.length) surfaces.get(number).context.putImageData(new ImageData(pixels, width), 0, 0);
  },
  loadSound: (path) => tellThePage("loadSound", path, pyodide.FS.readFile(path)),
  stopTheClock() {
    clock.deadline = Infinity;
    return clock.seconds;
  },
};

// WebKit lets no worker of a local file read a Blob, so the page decodes each image.
function bitmapOf(bytes) {
  const { port1, port2 } = new MessageChannel();
  postMessage(["decode", bytes, port2], [port2]);
  return new Promise((resolve, reject) => (port1.onmessage = ({ data }) => (data ? resolve(data) : reject())));
}

// A browser decodes images and fonts in the background, but py5 loads them at once.
async function decodeAhead(path, bytes) {
  const isAnImage = /\.(png|jpe?g|gif|bmp|webp)$/i.test(path);
  const fingerprint = (isAnImage || /\.(ttf|otf)$/i.test(path)) && fingerprintOf(bytes);
  if (!fingerprint || images.has(fingerprint) || families.has(fingerprint)) return;
  if (isAnImage) {
    const bitmap = await bitmapOf(withoutTags(bytes));
    const number = ++lastNumber;
    pictures.set(number, Object.assign(bitmap, { standsFor: settings.sizes[path] }));
    images.set(fingerprint, [number, ...(settings.sizes[path] ?? [bitmap.width, bitmap.height])]);
  } else {
    const names = settings.fonts[path] ?? [];
    const family = names.includes("ProcessingSans") ? "ProcessingSans" : `font${++lastNumber}`;
    self.fonts.add(await new FontFace(family, bytes).load());
    for (const name of [fingerprint, ...names]) families.set(name, family);
  }
}

async function loadPython() {
  const script = async (id) => `data:text/javascript,${encodeURIComponent(await unpacked(parts[id]).text())}`;
  const files = { "pyodide.asm.wasm": unpacked(parts["pyodide.asm.wasm"], "application/wasm"), "python_stdlib.zip": unpacked(parts["python_stdlib.zip"]) };
  const [loader, runtime] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(async (id) => import(await script(id))));
  const indexURL = "https://inside.invalid/";
  const usualFetch = self.fetch;
  self.fetch = (address, ...more) => Promise.resolve(files[String(address).replace(indexURL, "")] ?? usualFetch(address, ...more));
  const lockFileContents = { info: { abi_version: "2026_0" }, packages: {} };
  const env = { PYTHONDONTWRITEBYTECODE: "1", PYTHONPATH: "/py5:/py5/site-packages" };
  const fsInit = (FS) => {
    FS.mkdirTree("/py5/site-packages");
    FS.writeFile("/py5/sitecustomize.py", STAND_INS);
  };
  return loader.loadPyodide({ indexURL, lockFileContents, env, fsInit, createPyodideModule: runtime.default });
}

function writeFile(path, bytes) {
  pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  pyodide.FS.writeFile(path, bytes);
}

// A file that came with the page has the time 0.
function savedFiles(path) {
  const [FS, facts] = [pyodide.FS, pyodide.FS.stat(path)];
  if (!FS.isDir(facts.mode)) return facts.mtime.getTime() ? [[path, encoded(FS.readFile(path))]] : [];
  return FS.readdir(path).flatMap((name) => (name === "." || name === ".." ? [] : savedFiles(`${path}/${name}`)));
}

function noticeWriting(FS) {
  for (const name of ["write", "unlink", "rename", "doTruncate"]) {
    const usual = FS[name];
    FS[name] = (file, ...rest) => {
      hasWritten ||= !file?.path?.startsWith("/dev/");
      return usual.call(FS, file, ...rest);
    };
  }
}

// Each file is a path and its bytes.
async function place(files) {
  await Promise.all(files.map(([path, bytes]) => decodeAhead(path, bytes).catch(() => {})));
  self.pyodide = await loading;
  for (const [path, bytes] of files) {
    writeFile(path, bytes);
    pyodide.FS.utime(path, 0, 0);
  }
}

async function load(given) {
  ({ settings, parts, screenCanvas } = given);
  loading = loadPython();
  await place(await filesIn(parts.files));
  if (parts.numpy) {
    writeFile("/tmp/numpy.zip", new Uint8Array(await unpacked(parts.numpy).arrayBuffer()));
    pyodide.runPython("__import__('zipfile').ZipFile('/tmp/numpy.zip').extractall('/py5/site-packages')");
  }
}

// Each returns why the sketch has ended, or "".
const requests = {
  async begin(given, saved) {
    await load(given);
    for (const [path, content] of saved) writeFile(path, decoded(content));
    noticeWriting(pyodide.FS);
    const module = pyodide.pyimport("sketches.web.browser.start");
    tick = module.tick;
    pyodide.setInterruptBuffer(clock);
    tellThePage("watch", given.seconds);
    return clock.timed(given.seconds, () => module.begin(page, pyodide.toPy(settings)));
  },
  turn(now, waiting, seconds) {
    const events = pyodide.toPy(waiting);
    const ending = clock.timed(seconds, () => tick(now, events));
    events.destroy();
    return ending;
  },
  leave(seconds, port) {
    const ending = requests.turn(0, [{ leaves: true }], seconds);
    if (hasWritten) port.postMessage(HOMES.flatMap(savedFiles));
    return ending;
  },
};

self.onmessage = async ({ data: [name, ...values] }) => {
  let ending;
  try {
    ending = await requests[name](...values);
  } catch (error) {
    console.error(String(error));
    tellThePage("broken");
    ending = `Python could not go on in this browser. ${String(error).trim().split("\n").at(-1)}`;
  }
  if (hasWritten) tellThePage("keep", HOMES.flatMap(savedFiles));
  hasWritten = false;
  tellThePage("answer", ending);
};
