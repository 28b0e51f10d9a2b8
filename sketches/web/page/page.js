// Starts the worker, gives it a turn at each refresh of the screen, and does what it asks of the page.

const byId = (id) => document.getElementById(id);
const settings = JSON.parse(byId("settings").content.textContent);
const MOST_DOWNLOADS = 20;
const MOST_SECONDS = 10; // For one frame or event.
const FIRST_SECONDS = 120; // For the file, setup and the first frame, which may draw a whole fractal.
const GRACE_SECONDS = 3; // Python interrupts itself first, since it can then name the line.

const sketch = { width: 100, height: 100, textBoxes: [], turns: 0, hasEnded: false };
let worker, watchdog, answer;
let downloads = 0;

function end(words) {
  sketch.hasEnded = true;
  clearTimeout(watchdog);
  silence();
  document.body.className = "live";
  byId("words").textContent = words;
  byId("message").hidden = false;
  byId("again").focus({ preventScroll: true });
}

function notice(words) {
  const bar = byId("notice");
  bar.hidden &&= bar.firstChild.textContent === words; // One that has been closed stays closed.
  bar.firstChild.textContent = words;
}

// What the worker can ask for.
const asked = {
  ...soundRequests,
  keep: keepFiles,
  answer: (ending) => answer(ending),
  watch(seconds) {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      worker.terminate();
      answer(`The sketch was still busy after ${seconds} seconds, so it was stopped. Is there an endless loop?`);
    }, 1000 * (seconds + GRACE_SECONDS));
  },
  resize(width, height) {
    Object.assign(sketch, { width, height });
    if (document.body.className) document.documentElement.style.setProperty("--shape", width / height);
  },
  title: (title) => (document.title = title),
  cursor: (cursor) => (byId("canvas").style.cursor = cursor),
  hint: (hint) => hint && (byId("hint").textContent = hint),
  link: (address) => /^https?:/.test(address) && open(address, "_blank", "noopener"),
  textBox: (...box) => sketch.textBoxes.push(box),
  download(blob, name) {
    if (++downloads > MOST_DOWNLOADS) return notice(`The sketch has saved ${MOST_DOWNLOADS} pictures. A page saves no more.`);
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name }).click();
  },
};

function ask(message, ...transferred) {
  worker.postMessage(message, transferred);
  return new Promise((resolve) => (answer = resolve)).finally(() => clearTimeout(watchdog));
}

async function turn(now) {
  const seconds = sketch.turns < 2 ? FIRST_SECONDS : MOST_SECONDS;
  asked.watch(seconds);
  const earlierBoxes = sketch.textBoxes.length;
  const ending = await ask(["turn", now, waiting.splice(0), seconds]);
  sketch.textBoxes.splice(0, earlierBoxes);
  if (++sketch.turns === 2) document.body.className = "live"; // The first turn is setup's.
  byId("focus").hidden = !settings.takes_keys || document.hasFocus() || Boolean(ending);
  if (ending) end(ending);
  else requestAnimationFrame(turn);
}

// The page cannot wait for the worker now. It gives it a moment, and takes its files before it goes.
function letTheSketchExit() {
  if (sketch.hasEnded || !sketch.turns) return;
  worker.postMessage(["turn", 0, [{ leaves: true }], MOST_SECONDS]);
  for (const until = performance.now() + 250; performance.now() < until; );
}

async function start() {
  const canvas = byId("canvas");
  if (!(canvas.transferControlToOffscreen && window.DecompressionStream && window.WebAssembly)) {
    throw "It is too old. Open the page in a browser from 2023 or later.";
  }
  const source = `data:text/javascript,${encodeURIComponent(byId("worker").textContent)}`;
  worker = new Worker(source, { type: "module" });
  worker.onmessage = ({ data: [name, ...values] }) => asked[name](...values);
  worker.onerror = (event) => answer(`Python could not start in this browser. ${event.message ?? ""}`);
  const { clientWidth, clientHeight } = canvas.parentNode;
  settings.screen = [clientWidth, clientHeight];
  // A phone may be turned, and the canvas must be sharp then too.
  settings.rooms = [settings.screen, ...(navigator.maxTouchPoints ? [[innerHeight, innerWidth]] : [])];
  settings.rooms = settings.rooms.map((room) => room.map((length) => length * devicePixelRatio));
  const parts = Object.fromEntries([...document.querySelectorAll(".part")].map((part) => [part.id, part.textContent]));
  const screenCanvas = canvas.transferControlToOffscreen();
  const failure = await ask(["begin", { settings, parts, screenCanvas, seconds: FIRST_SECONDS }, keptFiles()], screenCanvas);
  if (failure) return end(failure);
  listenToThePointer(canvas, byId("typing"));
  listenToTheKeys(byId("typing"), byId("keyboard"));
  byId("keyboard").hidden = !settings.takes_keys;
  byId("arrows").hidden = !settings.takes_arrows;
  if (settings.has_exiting) addEventListener("beforeunload", letTheSketchExit);
  document.body.className = "ready";
  requestAnimationFrame(turn);
}

byId("again").onclick = () => location.reload();
byId("about").onclick = () => byId("notices").showModal();
byId("notices").onclose = () => byId("canvas").focus();
byId("notice").lastChild.onclick = () => (byId("notice").hidden = true);
for (const button of document.querySelectorAll(".forget")) button.onclick = forgetFiles;
start().catch((error) => end(`Python could not start in this browser. ${error}`));
