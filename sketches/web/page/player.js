// Gives a sketch its turns, and does what it asks of the page.

const MOST_DOWNLOADS = 20;
const MOST_SECONDS = 10; // For one frame or event.
const FIRST_SECONDS = 120; // For the file, setup and the first frame, which may draw a whole fractal.

const sketch = { width: 100, height: 100, textBoxes: [], turns: 0, downloads: 0, hasEnded: false };

function notice(words) {
  const bar = byId("notice");
  bar.hidden &&= bar.firstChild.textContent === words; // One that has been closed stays closed.
  bar.firstChild.textContent = words;
}

function saveAs(name, blob) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name }).click();
}

// What a sketch can ask for.
const asked = {
  ...soundRequests,
  resize(width, height) {
    Object.assign(sketch, { width, height });
    if (document.body.className) document.documentElement.style.setProperty("--shape", width / height);
  },
  title: (title) => (document.title = title),
  cursor: (cursor) => (byId("canvas").style.cursor = cursor),
  cursorPicture: (blob, x, y) => asked.cursor(`url(${URL.createObjectURL(blob)}) ${x} ${y}, crosshair`),
  hint: (hint) => hint && (byId("hint").textContent = hint),
  link: (address) => /^https?:/.test(address) && open(address, "_blank", "noopener"),
  textBox: (...box) => sketch.textBoxes.push(box),
  download(blob, name) {
    if (++sketch.downloads > MOST_DOWNLOADS) notice(`The sketch has saved ${MOST_DOWNLOADS} pictures. A page saves no more.`);
    else saveAs(name, blob);
  },
};

// The room that the canvas has. A phone may be turned, and the canvas must be sharp then too.
function roomIn({ clientWidth, clientHeight }) {
  const screen = [clientWidth, clientHeight];
  const rooms = [screen, ...(navigator.maxTouchPoints ? [[innerHeight, innerWidth]] : [])];
  return { screen, rooms: rooms.map((room) => room.map((length) => length * devicePixelRatio)) };
}

// Returns why the sketch has ended, or "".
async function giveATurn(python, now) {
  const seconds = sketch.turns < 2 ? FIRST_SECONDS : MOST_SECONDS;
  python.watch(seconds);
  const earlierBoxes = sketch.textBoxes.length;
  const ending = await python.ask(["turn", now, waiting.splice(0), seconds]);
  sketch.textBoxes.splice(0, earlierBoxes);
  if (++sketch.turns === 2) document.body.className = "live"; // The first turn is setup's.
  return ending;
}

function offerKeys() {
  byId("keyboard").hidden = !settings.takes_keys;
  byId("arrows").hidden = !settings.takes_arrows;
}

byId("notice").lastChild.onclick = () => (byId("notice").hidden = true);
