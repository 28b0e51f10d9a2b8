// Opens the page with an editor, and gives each button and key its job.

const BUTTONS_JOBS = {
  run, test, share, stop: stopAll, check: () => check(), "hand-in": handIn, save: saveACopy, open: openACopy, earlier: showHistory,
  new: () => newFile(), add: addFiles, rename: renameFile, delete: deleteFile,
  about: () => byId("notices").showModal(),
  larger() {
    byId("larger").ariaPressed = String(byId("larger").ariaPressed !== "true");
    byId("canvas").focus();
  },
  async hide() {
    await stopTheSketch();
    document.body.className = "ready";
  },
};

function onKey(event) {
  const withControl = (event.ctrlKey || event.metaKey) && !event.altKey;
  const key = withControl ? { Enter: event.shiftKey ? "F8" : "F9", s: "save" }[event.key] : event.key;
  const job = { F9: run, F8: () => check(), F10: () => stopAll().then(() => editor.focus()), save: saveACopy }[key];
  if (!job || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) job();
}

async function followOtherTabs() {
  if (!store.database || !(await store.catchUp())) return;
  showFiles();
  notice("Your work was changed in another tab, and this one now shows that. History has each tab's version.");
}

async function openTheStore() {
  try {
    await store.open();
    await store.catchUp();
    await store.forget([]);
    showWhetherKept(true);
  } catch {
    showWhetherKept(false);
    const words = "This browser will not keep your work. It will be gone when you close or reload the page.\n\nPress Save a copy often, and Open to go on.";
    return void question(words, "I understand", { canCancel: false });
  }
  if (!store.known && (await store.versions()).length) notice("This browser has work from another page with the same files. History can bring it in.");
  // Only Chromium's browsers give all local files one store.
  else if (location.protocol === "file:" && !navigator.userAgentData) {
    notice("This browser keeps your work for this file in this folder. Before you move the file or download it again, press Save a copy.");
  }
  store.otherTabs.onmessage = ({ data }) => (data === "forgotten" ? location.reload() : followOtherTabs());
  addEventListener("focus", followOtherTabs);
}

// The handout of the lessons follows the open tab.
function chooseFile(path) {
  showFiles(path);
  const heading = [...byId("handout").querySelectorAll("h2")].find((one) => one.textContent.endsWith(` ${path}`));
  if (heading) showInHandout(heading);
}

async function start() {
  if (isTooOld) throw TOO_OLD;
  sketch.hasEnded = true;
  startTheRunner();
  await startTheEditor();
  await openTheStore();
  for (const [id, job] of Object.entries(BUTTONS_JOBS)) byId(id).onclick = job;
  addEventListener("keydown", onKey, true);
  addEventListener("beforeunload", (event) => unkept && byId("kept").className && event.preventDefault());
  listenToTheKeys(byId("stage"), byId("typing"), byId("keyboard"));
  listenToTabs(byId("tabs"), chooseFile);
  listenToTabs(byId("panes"), showPane);
  byId("handout").onclick = byId("checks").onclick = enlarge;
  enlivenTheHandout();
  const [handoutTab, checksTab] = byId("panes").children;
  [handoutTab.hidden, checksTab.hidden, byId("homework").hidden] = [!byId("handout").children.length, !homework, !homework];
  byId("step").append(...(homework?.steps ?? []).map(([number, title]) => new Option(`${number}. ${title}`, number)));
  document.body.className = "ready";
  showPane(handoutTab.hidden ? "help" : "handout");
  showFiles(history.state?.openPath);
  if (!byId("question").open) editor.focus();
  if (homework) runnerIsReady.then(() => helper || startTheHelper());
}

start().catch((error) => (byId("loading").textContent = `The editor could not start in this browser. ${error}`));
