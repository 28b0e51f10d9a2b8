// What the second worker does: it checks the work, and makes and reads zips and pages.

const SECONDS_FOR_A_TASK = 60;
let helper, helperIsReady;
let queue = Promise.resolve();
let isChecking = false;

function startTheHelper() {
  helper?.stop();
  helper = new Python({ print: addToOutput, progress: (number) => say(`Checking step ${number}…`) });
  helperIsReady = helper.ask(["begin", { settings: { ...settings, has_pixels: true }, parts }, homework && "checking.warm_up"]);
}

// Resolves to the result of a function in editor/, or to null after it has shown why there is none.
function task(doing, files, name, ...values) {
  return (queue = queue.then(async () => {
    say(doing);
    if (!helper || helper.isBroken) startTheHelper();
    let result = await helperIsReady;
    if (!result) {
      helper.watch(SECONDS_FOR_A_TASK);
      result = await helper.ask(["work", { files, seconds: SECONDS_FOR_A_TASK }, name, ...values]);
    }
    say("");
    if (typeof result !== "string") return result;
    if (result) mark("error", result);
    return null;
  }));
}

// A task that runs the student's code. Stop can end it.
async function checkingTask(doing, name, value) {
  [isChecking, byId("check").ariaBusy, byId("stop").disabled] = [true, "true", false];
  await stopTheSketch(); // It would take half of a small machine.
  document.body.className = "ready";
  clearOutput();
  const result = await task(doing, filesToRun(), name, value);
  [isChecking, byId("check").ariaBusy, byId("stop").disabled] = [false, "false", !isWanted];
  return result;
}

async function check(number = Number(byId("step").value)) {
  if (isChecking || !homework) return;
  byId("step").value = number;
  showPane("checks");
  byId("checks").classList.add("stale");
  const before = store.known;
  const results = await checkingTask("Checking…", "checking.check", number);
  if (!results) return;
  showResults(results);
  byId("checks").classList.toggle("stale", store.known !== before);
  byId("checks").dataset.text = results.text;
}

const test = () => isChecking || checkingTask("Testing…", "checking.test", openPath);

const fileNameOf = (title) => title.replace(/[^\p{L}\p{N}]+/gu, "-").toLowerCase();

async function handIn() {
  const zip = await task("Packing…", filesToRun(), "handing.hand_in");
  if (!zip) return;
  saveAs("hand-in.zip", new Blob([zip.content]));
  notice(["Your browser has downloaded hand-in.zip. Upload that to your course's site: this page sends nothing.", ...zip.notes].join(" "));
  byId("notice").hidden = false;
  await check(0);
}

async function saveACopy() {
  const zip = await task("Packing…", filesToRun(), "handing.copy");
  if (!zip) return;
  const name = `${fileNameOf(settings.title)}-copy.zip`;
  saveAs(name, new Blob([zip.content]));
  say(`Downloaded ${name}.`);
}

function picked(accept, multiple = false) {
  const picker = Object.assign(byId("picker"), { accept, multiple, value: "" });
  picker.click();
  return new Promise((resolve) => (picker.onchange = () => resolve([...picker.files])));
}

async function openACopy() {
  const [file] = await picked(".zip");
  byId("notice").hidden = true;
  if (file.size > 5 * settings.most_bytes) return mark("error", `${file.name} is too large to be this page's work.`);
  const found = await task("Opening…", [], "handing.opened", file.name, new Uint8Array(await file.arrayBuffer()));
  if (!found) return;
  await replaceWork(Object.entries(found.files));
  notice([`This is now the work in ${file.name}. History has what was here before.`, ...(found.notes ?? [])].join(" "));
  byId("notice").hidden = false;
}

async function addFiles() {
  for (const file of await picked("", true)) {
    const total = [...allFiles().values()].reduce((sum, content) => sum + content.length, file.size);
    if (total > settings.most_bytes) return mark("error", `With ${file.name}, your work would be over ${settings.most_bytes / 1e6} MB.\nFix: use a smaller file.`);
    const found = await task("Reading…", [], "handing.added", file.name, new Uint8Array(await file.arrayBuffer()));
    if (!found) continue;
    let path = (file.name.endsWith(".py") ? PACKAGE : found.folder) + file.name.replaceAll(" ", "_");
    if (faultOf(path)) path = await askForAPath(faultOf(path), "Add", path);
    if (path) changeFiles([[path, found.content]], path);
  }
}

async function share() {
  const [path, { files, library, ace, work, ...python }] = [fileToRun(), parts];
  const untagged = filesToRun().map(([name, content]) => [name, withoutTags(content)]);
  const made = await task("Making a page…", untagged, "handing.shared", path, python);
  const care = homework ? " This is homework, so ask your teacher first." : "";
  if (!made || !(await question(`Whoever has the page can read these files.${care}\n\n${made.files.join(", ")}\n\nTo leave one out, cancel and delete it.`, "Download"))) return;
  saveAs(`${fileNameOf(path.split("/").at(-1).slice(0, -3))}-to-play.html`, new Blob([made.content]));
}

async function showHistory() {
  const versions = store.database ? await store.versions() : [];
  const describe = ({ time, names, game, title }) => {
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
    return `${when}${game === settings.game ? "" : `, in ${title}`}: ${names.map((name) => name.replace(PACKAGE, "")).join(", ") || "no changes"}`;
  };
  const choices = [...versions.map(describe), "The files as they first were"];
  const answer = await question("Choose a version to go back to. The one that you have now stays in this list. Each row names the files that had been changed, added or deleted by then.", "Forget my work here…", { choices, isDangerous: true });
  if (answer === true) await forgetTheWork(versions);
  else if (answer) replaceWork(versions[answer.choice] ? await store.read(versions[answer.choice]) : []);
}

async function forgetTheWork(versions) {
  if (!(await question("This removes your work and all its versions from this browser, for good. Have you saved a copy?", "Forget it", { isDangerous: true }))) return;
  await store.forget(versions.filter((one) => one.game === settings.game));
  store.otherTabs.postMessage("forgotten");
  location.reload();
}
