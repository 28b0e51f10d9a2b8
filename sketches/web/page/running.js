// Run and Stop. One worker runs the sketch again and again, and is replaced only if it is stuck or broken.

const MILLISECONDS_TO_STOP = 400; // For the sketch to end by itself.
let runner, runnerIsReady, lastRun;
let [presses, isWanted] = [0, false];
let wake = () => {};

const askedOfTheEditor = {
  ...asked,
  print: (text) => addToOutput(text),
  mark: (...facts) => mark(...facts),
  title: (title) => (byId("caption").textContent = title),
  hint: (hint) => (byId("hint").textContent = byId("hint").title = hint),
  adopt(habits) {
    Object.assign(settings, habits);
    offerKeys();
  },
  // What the sketch saves beside itself is part of the work, as it would be in a folder. Code is never replaced.
  keep(files) {
    const saved = files.filter(([path]) => path.startsWith("/sketch/") && !path.endsWith(".py"));
    const [now, paths] = [allFiles(), saved.map(([path, content]) => [path.slice("/sketch/".length), decoded(content)])];
    const changed = paths.filter(([path, content]) => !supplied.has(path) && !isSame(content, now.get(path)));
    if (changed.length) change(changed);
    if (changed.some(([path]) => !now.has(path) || path === openPath)) showFiles();
  },
};

function startTheRunner() {
  const canvas = byId("canvas").cloneNode(); // A canvas can be given to one worker only.
  byId("canvas").replaceWith(canvas);
  listenToThePointer(canvas, byId("typing"));
  const screenCanvas = canvas.transferControlToOffscreen();
  runner = new Python(askedOfTheEditor);
  runnerIsReady = runner.ask(["begin", { settings, parts, screenCanvas }, "running.warm_up"], screenCanvas);
}

async function run() {
  const press = ++presses;
  await stopTheSketch();
  if (press !== presses) return;
  if (!allFiles().has(fileToRun())) {
    clearOutput();
    return mark("error", `There is no ${fileToRun()} to run.\nFix: create it with New file, or open a file that has a main.`);
  }
  [isWanted, byId("stop").disabled] = [true, false];
  lastRun = play(fileToRun()).then(tidyUp);
}

async function play(path) {
  say("Starting Python…");
  const failure = await Promise.race([runnerIsReady, new Promise((resolve) => (wake = resolve))]);
  if (failure || !isWanted) return failure;
  clearOutput();
  say(`Running ${path.replace(PACKAGE, "")}`);
  Object.assign(sketch, { turns: 0, downloads: 0, hasEnded: false, textBoxes: [] });
  byId("caption").textContent = byId("canvas").style.cursor = "";
  waiting.length = 0;
  const { screen, rooms } = roomIn(byId("canvas").parentNode);
  const isASketch = homework?.has_a_sketch ?? true;
  runner.watch(FIRST_SECONDS);
  let ending = await runner.ask(["work", { files: filesToRun(), seconds: FIRST_SECONDS, rooms }, "running.run", path, screen, isASketch]);
  while (!ending) {
    // Setup and the first frame do not wait for the screen.
    const now = sketch.turns < 2 || !isWanted ? performance.now() : await new Promise((resolve) => requestAnimationFrame((wake = resolve)));
    if (!isWanted) waiting.push({ leaves: true });
    ending = await giveATurn(runner, now);
    if (sketch.turns === 2 && !ending) {
      byId("stage").className = "";
      if (settings.takes_keys) byId("canvas").focus();
    }
  }
  return ending;
}

function tidyUp(ending) {
  const wasStopped = !isWanted;
  [sketch.hasEnded, isWanted, byId("stop").disabled, byId("stage").className] = [true, false, !isChecking, "ended"];
  silence();
  say(wasStopped ? "Stopped." : ending);
  byId("larger").ariaPressed = "false";
  if (byId("stage").contains(document.activeElement)) editor.focus();
  if (!runner.isBroken) return;
  if (!wasStopped) mark("error", ending);
  runner.stop();
  document.body.className = "ready";
  startTheRunner();
}

function stopAll() {
  if (isChecking) helper?.stop("You stopped the checks, so there is no new result.");
  return stopTheSketch();
}

async function stopTheSketch() {
  isWanted = false;
  wake(sketch.hasEnded ? "" : performance.now());
  const impatience = setTimeout(() => runner.stop("Stopped."), MILLISECONDS_TO_STOP);
  await lastRun;
  clearTimeout(impatience);
}
