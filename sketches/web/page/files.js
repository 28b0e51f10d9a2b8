// The work's files, their tabs, and the editor that shows the open one.

const { homework } = settings;
const PACKAGE = homework ? `${homework.package}/` : "";
const HAS_A_MAIN = /^(if __name__ == .__main__.:|(py5\.)?run_sketch\(|\w+\(\)\.run_sketch\()/m;

let editor, firstFiles, openPath, supplied;
let mainPath = settings.starts_with;
let [unkept, isLoading] = [0, false];
const sessions = new Map(); // Ace's, by path. Each has its own undo.

const allFiles = () => new Map([...new Map([...firstFiles, ...store.changes])].filter(([, content]) => content));
const filesToRun = () => [...allFiles(), ...supplied];
const isSame = (a, b) => (a && b ? indexedDB.cmp(a, b) === 0 : !a && !b);

function textOf(bytes) {
  try {
    return bytes.includes(0) ? null : new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

// Takes pairs of a path and its new content, which is null to delete it.
async function change(files) {
  for (const [path, content] of files) {
    if (isSame(content, firstFiles.get(path))) store.changes.delete(path);
    else store.changes.set(path, content);
  }
  byId("checks").classList.add("stale");
  const mine = ++unkept;
  try {
    await store.keep(files.map(([path]) => path));
    if (unkept === mine) unkept = 0;
    showWhetherKept(true);
  } catch {
    showWhetherKept(false);
  }
}

// For a change that undo cannot take back. History has the work as it was before.
function changeFiles(files, toOpen = openPath) {
  store.endVersion();
  change(files);
  store.endVersion();
  showFiles(toOpen);
}

// Makes the work the page's own files, with these changes.
async function replaceWork(changes) {
  await stopTheSketch(); // It may be saving files.
  byId("notice").hidden = true; // It spoke of the work that is now replaced.
  const undone = [...store.changes.keys()].map((path) => [path, firstFiles.get(path) ?? null]);
  changeFiles([...undone, ...changes]);
}

function showWhetherKept(isKept) {
  Object.assign(byId("kept"), { textContent: isKept ? "Kept in this browser" : "Not kept: save a copy!", className: isKept ? "" : "bad" });
}

function sessionOf(path, text) {
  if (!sessions.has(path)) {
    const session = ace.createEditSession(text, path.endsWith(".py") ? "ace/mode/python" : "ace/mode/text");
    session.setOptions({ tabSize: 4, useSoftTabs: true, navigateWithinSoftTabs: false, wrap: true, useWorker: false });
    session.on("change", () => {
      if (isLoading) return;
      change([[path, new TextEncoder().encode(session.getValue())]]);
      unmark(path);
      showWhatRuns();
    });
    sessions.set(path, session);
  }
  const session = sessions.get(path);
  isLoading = true;
  if (session.getValue() !== text) session.setValue(text);
  isLoading = false;
  return session;
}

function showFiles(wanted = openPath) {
  const files = allFiles();
  // An empty file that came with the page, such as __init__.py, has nothing to show.
  const paths = [...files.keys()].filter((path) => files.get(path).length || !isSame(files.get(path), firstFiles.get(path)) || path === wanted);
  openPath = paths.includes(wanted) ? wanted : paths[0];
  const hadTheKeys = byId("tabs").contains(document.activeElement);
  byId("tabs").replaceChildren(...paths.map((path) => element("button", { role: "tab", value: path }, path.replace(PACKAGE, ""))));
  selectTab(byId("tabs"), openPath, hadTheKeys);
  for (const tab of byId("tabs").children) tab.classList.toggle("todo", /# TODO \d/.test(textOf(files.get(tab.value))));
  const text = openPath === undefined ? null : textOf(files.get(openPath));
  [byId("editor").hidden, byId("preview").hidden] = [text === null, text !== null];
  history.replaceState({ openPath }, "");
  byId("path").textContent = openPath ?? "";
  byId("preview").replaceChildren(...(text === null && openPath ? previewOf(openPath, files.get(openPath)) : []));
  if (text !== null) editor.setSession(sessionOf(openPath, text));
  editor.resize();
  showWhatRuns();
  showMarks();
}

function showWhatRuns() {
  const text = openPath?.endsWith(".py") ? editor.getValue() : "";
  if (!homework && HAS_A_MAIN.test(text)) mainPath = openPath;
  byId("test").hidden = Boolean(homework) || !/^def test_/m.test(text);
  byId("tabs").querySelector("[aria-selected=true]")?.classList.toggle("todo", /# TODO \d/.test(text));
}

function fileToRun() {
  const runsItself = openPath?.endsWith(".py") && !openPath.endsWith("__main__.py") && HAS_A_MAIN.test(editor.getValue());
  return runsItself ? openPath : mainPath;
}

function previewOf(path, content) {
  const [src, name] = [URL.createObjectURL(new Blob([withoutTags(content)])), JSON.stringify(path)];
  const how = (line) => element("p", {}, "In setup(), write ", element("code", {}, line));
  if (/\.(png|jpe?g|gif)$/i.test(path)) return [element("img", { src, alt: path }), how(`self.picture = self.load_image(${name})`)];
  if (!/\.(wav|mp3|ogg)$/i.test(path)) return [`${path} is not UTF-8 text, so it cannot be changed here.`];
  const importIt = element("p", {}, "At the top, write ", element("code", {}, "from sketches import load_sound"));
  return [element("audio", { src, controls: true }), importIt, how(`self.sound = load_sound(self, ${name})`)];
}

function goTo(path, line) {
  if (!allFiles().has(path)) return newFile(path);
  showFiles(path);
  if (line) {
    editor.gotoLine(line, Infinity, false);
    editor.scrollToLine(line - 1, true, false);
  }
  editor.focus();
}

// Returns why a file cannot have a path, or "".
function faultOf(path) {
  const taken = [...allFiles().keys(), ...supplied.keys()].map((other) => other.toLowerCase());
  const wanted = path.toLowerCase();
  if (!/^(\w[\w.-]*\/)*\w[\w.-]*\.\w+$/.test(path) || path.length > 80 || /(^|\/)(con|prn|aux|nul|com\d|lpt\d)\b/.test(wanted)) {
    return "A name may have letters from A to Z, digits and _, and needs an ending such as .py.";
  }
  if (/^(checks|sketches)\/|(^|\/)(py5|sketches|conftest)\.py$/.test(wanted)) return `${path} is a name that we need. Choose another.`;
  const isTaken = taken.some((other) => `${other}/`.startsWith(`${wanted}/`) || wanted.startsWith(`${other}/`));
  return isTaken ? `There is a ${path} already.` : "";
}

async function askForAPath(words, button, path) {
  for (let fault = ""; (path = await question(fault || words, button, { text: path })); ) {
    if (path.endsWith(".py") && !path.startsWith(PACKAGE)) path = PACKAGE + path;
    if (!(fault = faultOf(path))) return path;
  }
}

async function newFile(offered = "") {
  const path = await askForAPath("What is the new file called? A file of code ends in .py.", "Create", offered);
  if (!path) return;
  changeFiles([[path, new Uint8Array()]], path);
  editor.focus();
}

async function renameFile() {
  const path = openPath && (await askForAPath(`What is ${openPath} to be called?`, "Rename", openPath));
  if (path && mainPath === openPath && !homework) mainPath = path;
  if (path) changeFiles([[path, allFiles().get(openPath)], [openPath, null]], path);
}

async function deleteFile() {
  if (openPath && (await question(`Delete ${openPath}? History can bring it back.`, "Delete"))) changeFiles([[openPath, null]]);
}

// Offers py5's names after a dot, and the words of the work's own files anywhere.
const completer = {
  triggerCharacters: ["."],
  getCompletions(_, session, { row, column }, prefix, give) {
    const before = session.getLine(row).slice(0, column - prefix.length);
    if (!openPath.endsWith(".py") || /comment|string/.test(session.getTokenAt(row, column)?.type) || /\d\.$/.test(before)) return give(null, []);
    const isInASketch = /^class .*Sketch\)/m.test(session.getValue());
    const isPy5s = /\b(processing|py5|sketch|p)\.$/.test(before) || (isInASketch && /\bself\.$/.test(before));
    const py5s = (isPy5s ? settings.completions : []).map((value) => {
      const forms = (settings.signatures[`Sketch.${value}`] ?? []).map((form) => value + form.replace(/: [^,)]+|,? ?\/| ->.*/g, ""));
      return { value, meta: "py5", score: 2, docText: [...new Set(forms)].slice(0, 8).join("\n") };
    });
    const source = [...allFiles()].map(([path, content]) => (path.endsWith(".py") ? textOf(content) : "")).join("\n");
    const words = new Set(source.match(before.endsWith(".") ? /(?<=\.|def )[a-z_]\w{2,}/gi : /(?<=class |def |import )\w{3,}/g));
    const own = prefix ? [...words].filter((word) => word !== prefix && !py5s.some(({ value }) => value === word)) : [];
    give(null, [...py5s, ...own.map((value) => ({ value, meta: "yours", score: 1 }))]);
  },
};

async function startTheEditor() {
  (0, eval)(await unpacked(parts.ace).text());
  editor = ace.edit("editor", { theme: "ace/theme/github_dark", fontSize: 13, showPrintMargin: false, scrollPastEnd: 0.3, showFoldWidgets: false });
  editor.setOptions({ enableBasicAutocompletion: [completer], enableLiveAutocompletion: [completer], enableKeyboardAccessibility: true });
  editor.setOptions({ fontFamily: 'ui-monospace, Consolas, "DejaVu Sans Mono", monospace', textInputAriaLabel: "Code" });
  // Enter always begins a new line, unless a name has been picked with the arrow keys.
  const offers = Object.assign(ace.require("ace/autocomplete").Autocomplete.for(editor), { autoSelect: false, autoInsert: false, exactMatch: true });
  offers.keyboardHandler.bindKey("Tab", null);
  offers.keyboardHandler.bindKey("Tab", () => offers.insertMatch(offers.popup.getData(Math.max(0, offers.popup.getRow()))));
  new ResizeObserver(() => editor.resize()).observe(byId("editor"));
  firstFiles = new Map(await filesIn(parts.work));
  const inThePage = new Map(homework ? await filesIn(parts.files) : []);
  supplied = new Map((homework?.data ?? []).map((path) => [path, inThePage.get(`/starter/${path}`)]));
}
