// What a worker does for a page with an editor. One such worker runs the sketch, and another does all else.

const MOST_PRINTED = 20000; // Letters in one message. Only the last ones are shown.
const SECONDS_TO_START = 180;
let work;
let [printed, lastTold] = ["", 0];

function tellWhatWasPrinted() {
  if (printed) tellThePage("print", printed.slice(-MOST_PRINTED));
  [printed, lastTold] = ["", performance.now()];
}

function listenToPrint() {
  const decoder = new TextDecoder();
  const write = (bytes) => {
    printed += decoder.decode(bytes, { stream: true });
    // A loop may follow and never end, so the first lines go at once.
    if (++writes < 50 || performance.now() - lastTold > 100) tellWhatWasPrinted();
    return bytes.length;
  };
  pyodide.setStdout({ write });
  pyodide.setStderr({ write });
}
let writes = 0;

Object.assign(page, {
  tell(...message) {
    tellWhatWasPrinted();
    tellThePage(...message);
  },
  adopt(habits) {
    Object.assign(settings, JSON.parse(habits));
    tellThePage("adopt", JSON.parse(habits));
  },
  // Unless it is the last chance, the page's watchdog waits as long again.
  allow(seconds, isTheLastChance) {
    [clock.seconds, clock.deadline] = [seconds, performance.now() + 1000 * seconds];
    if (!isTheLastChance) tellThePage("watch", seconds + 10);
  },
  style: (number) => surfaces.get(number).style,
  matrix(number) {
    const { a, b, c, d, e, f } = surfaces.get(number).context.getTransform();
    return [a, b, c, d, e, f];
  },
  // A check may still look at a stage that has closed, so its canvas stays for a while.
  letGo(number) {
    closed.push(number);
    if (closed.length > 4) commands.forget(closed.shift());
  },
});
const closed = [];

function removeAll(path) {
  const FS = pyodide.FS;
  if (!FS.isDir(FS.lstat(path).mode)) return FS.unlink(path);
  for (const name of FS.readdir(path)) if (name !== "." && name !== "..") removeAll(`${path}/${name}`);
  FS.rmdir(path);
}

function call(seconds, task, ...values) {
  const given = pyodide.toPy(values);
  try {
    writes = 0;
    const result = clock.timed(seconds, () => work(task, given));
    const plain = result?.toJs?.({ dict_converter: Object.fromEntries }) ?? result;
    result?.destroy?.();
    return plain;
  } finally {
    given.destroy();
    tellWhatWasPrinted();
  }
}

Object.assign(requests, {
  async begin(given, warmUp) {
    await load(given);
    for (const [path, text] of Object.entries(await unpacked(parts.library).json())) writeFile(path, text);
    pyodide.FS.mkdirTree("/sketch");
    listenToPrint();
    if (screenCanvas) noticeWriting(pyodide.FS);
    const module = pyodide.pyimport("sketches.web.editor.start");
    module.begin(page, pyodide.toPy(settings));
    work = module.work;
    pyodide.setInterruptBuffer(clock);
    if (warmUp) call(SECONDS_TO_START, warmUp);
    hasWritten = false;
    return "";
  },
  // Lays out the files afresh, and calls a function of editor/ on them.
  async work({ files, seconds, rooms }, task, ...values) {
    pyodide.FS.chdir("/");
    if (pyodide.FS.analyzePath("/sketch").exists) removeAll("/sketch");
    pyodide.FS.mkdirTree("/sketch");
    await place(files.map(([path, bytes]) => [`/sketch/${path}`, bytes]));
    hasWritten = false;
    settings.rooms = rooms ?? settings.rooms;
    return call(seconds, task, ...values);
  },
  turn: (now, waiting, seconds) => call(seconds, "running.tick", now, waiting),
});
