// The page that only plays. It gives the sketch a turn at each refresh of the screen.

let python;

function end(words) {
  sketch.hasEnded = true;
  silence();
  document.body.className = "live";
  byId("words").textContent = words;
  byId("message").hidden = false;
  byId("again").focus({ preventScroll: true });
}

async function turn(now) {
  const ending = await giveATurn(python, now);
  byId("focus").hidden = !settings.takes_keys || document.hasFocus() || Boolean(ending);
  if (ending) end(ending);
  else requestAnimationFrame(turn);
}

async function start() {
  if (isTooOld) throw TOO_OLD;
  const canvas = byId("canvas");
  python = new Python({ ...asked, keep: keepFiles });
  Object.assign(settings, roomIn(canvas.parentNode));
  const screenCanvas = canvas.transferControlToOffscreen();
  const port = settings.has_exiting && (await prepareToLeave());
  const failure = await python.ask(["begin", { settings, parts, screenCanvas, seconds: FIRST_SECONDS }, keptFiles()], screenCanvas);
  if (failure) return end(failure);
  listenToThePointer(canvas, byId("typing"));
  listenToTheKeys(window, byId("typing"), byId("keyboard"));
  offerKeys();
  if (port) addEventListener("beforeunload", () => letTheSketchExit(port), { once: true });
  document.body.className = "ready";
  requestAnimationFrame(turn);
}

byId("again").onclick = () => location.reload();
byId("about").onclick = () => byId("notices").showModal();
byId("notices").onclose = () => byId("canvas").focus();
for (const button of document.querySelectorAll(".forget")) button.onclick = forgetFiles;
start().catch((error) => end(`Python could not start in this browser. ${error}`));
