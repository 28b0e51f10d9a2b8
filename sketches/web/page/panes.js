// What is shown beside the code: the handout, the checks, the output, and questions.

const MOST_SHOWN = 20000; // Letters of output.
const VERBATIM = ["Line", "Calls", "Printed", "Values"];
let marks = [];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const link = (words, onclick) => element("button", { className: "link", onclick }, words);
const say = (words) => (byId("status").textContent = byId("status").title = words);

// Resolves to the text that was typed, or true, or null if it was cancelled.
function question(words, button, { text, choices = [], canCancel = true, isDangerous = false } = {}) {
  const dialog = byId("question");
  const [paragraph, input, list, menu] = dialog.firstChild.children;
  [paragraph.textContent, menu.firstChild.textContent, menu.lastChild.hidden] = [words, button, !canCancel];
  Object.assign(input, { hidden: text === undefined, value: text ?? "" });
  list.replaceChildren(...choices.map((choice, index) => element("button", { value: index }, choice)));
  dialog.returnValue = "";
  menu.firstChild.className = isDangerous ? "danger" : "main";
  dialog.showModal();
  if (isDangerous) menu.lastChild.focus();
  const answerTo = (value) => (value === "yes" ? (input.hidden || input.value.trim()) : value ? { choice: Number(value) } : null);
  return new Promise((resolve) => (dialog.onclose = () => resolve(answerTo(dialog.returnValue))));
}

function selectTab(list, value, takesTheKeys = false) {
  for (const tab of list.children) {
    Object.assign(tab, { ariaSelected: String(tab.value === value), tabIndex: tab.value === value ? 0 : -1 });
    if (tab.value === value) tab.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (tab.value === value && takesTheKeys) tab.focus();
  }
}

function listenToTabs(list, choose) {
  list.onclick = ({ target }) => target.value && choose(target.value);
  list.onkeydown = (event) => {
    const tabs = [...list.children].filter((tab) => !tab.hidden);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) choose(tabs.at((tabs.indexOf(event.target) + step) % tabs.length).value);
  };
}

function showPane(name) {
  selectTab(byId("panes"), name, byId("panes").contains(document.activeElement));
  for (const tab of byId("panes").children) byId(tab.value).hidden = tab.value !== name;
}

function addToOutput(text) {
  const output = byId("output");
  if (!output.children.length) showPane("output");
  const isAtTheEnd = output.scrollTop + output.clientHeight > output.scrollHeight - 30;
  if (output.lastChild?.tagName !== "PRE") output.append(element("pre", {}));
  output.lastChild.textContent = (output.lastChild.textContent + text).slice(-MOST_SHOWN);
  if (isAtTheEnd) output.scrollTop = output.scrollHeight;
}

function clearOutput() {
  byId("output").replaceChildren();
  marks = [];
  showMarks();
}

// Shows an error or a warning in the output, and at its line.
function mark(type, text, path, line) {
  const isInAFile = allFiles().has(path);
  const way = isInAFile ? [link(`Go to line ${line}`, () => goTo(path, line))] : [];
  const box = element("div", { className: type, role: "alert" }, element("pre", {}, text), ...way);
  byId("output").append(box);
  byId("larger").ariaPressed = "false";
  showPane("output");
  box.scrollIntoView({ block: "nearest" });
  if (isInAFile) marks.push({ type, text, path, row: line - 1 });
  if (isInAFile && type === "error") goTo(path, line);
  showMarks();
}

function unmark(path) {
  if (!marks.some((one) => one.path === path)) return;
  marks = marks.filter((one) => one.path !== path);
  showMarks();
}

function showMarks() {
  const [session, own] = [editor.session, marks.filter((one) => one.path === openPath)];
  for (const [id, marker] of Object.entries(session.getMarkers())) if (marker.clazz?.startsWith("marked")) session.removeMarker(id);
  for (const { row, type } of own) session.addMarker(new ace.Range(row, 0, row, Infinity), `marked ${type}`, "fullLine");
  session.setAnnotations(own);
  for (const tab of byId("tabs").children) tab.classList.toggle("error", marks.some((one) => one.path === tab.value));
}

const headingOf = (number) => [...byId("handout").querySelectorAll("h2")].find((one) => one.textContent.startsWith(`Step ${number}:`));

function showInHandout(heading) {
  showPane("handout");
  byId("handout").scrollTop = heading.offsetTop - 10;
}

function showResults({ rows, score, notes, fixFirst }) {
  const first = rows.find((row) => row.number === fixFirst) ?? rows.find((row) => row.state === "failed");
  const steps = rows.map((row) => {
    const title = element("span", {}, row.number ? `${row.number}. ${row.title}` : row.title);
    const parts = (row.advice ?? []).flatMap(([label, text]) => [element("dt", {}, label), element("dd", {}, VERBATIM.includes(label) ? element("pre", {}, text) : text)]);
    const ways = element("p", {});
    if (row.place) ways.append(link(`Go to line ${row.place[1]} of ${row.place[0]}`, () => goTo(PACKAGE + row.place[0], row.place[1])), " · ");
    if (headingOf(row.number)) ways.append(link("Read this step", () => showInHandout(headingOf(row.number))));
    const picture = row.picture ? [element("img", { src: `data:image/png;base64,${row.picture}`, alt: "What the check saw" })] : [];
    const inside = [...(row.pointer ? [element("p", {}, row.pointer)] : []), element("dl", {}, ...parts), ways, ...picture];
    return element("details", { className: row.state ?? "", open: row === first }, element("summary", {}, title, element("span", {}, row.score)), ...inside);
  });
  const top = [element("p", { className: "score", role: "status" }, score), ...notes.map((line) => element("p", {}, line))];
  byId("checks").replaceChildren(...top, ...steps);
  byId("checks").scrollTop = 0;
  marks = rows.filter((row) => row.place).map(({ place, advice }) => ({ type: "error", text: new Map(advice).get("Happened"), path: PACKAGE + place[0], row: place[1] - 1 }));
  showMarks();
}

function enlarge({ target }) {
  if (target.tagName !== "IMG") return;
  byId("picture").querySelector("img").src = target.src;
  byId("picture").showModal();
}

// In the handout, a file's name opens that file, and each step has its own Check.
function enlivenTheHandout() {
  const handout = byId("handout");
  for (const [number] of homework?.steps ?? []) headingOf(number)?.append(element("button", { onclick: () => check(number) }, "Check this step"));
  for (const anchor of handout.querySelectorAll("a")) {
    const heading = [...handout.querySelectorAll("h3")].find((one) => `#${one.textContent.toLowerCase()}` === anchor.getAttribute("href"));
    if (heading) anchor.replaceWith(link(anchor.textContent, () => showInHandout(heading)));
    else anchor.target = "_blank";
  }
  let step;
  for (const node of handout.querySelectorAll("h2, :not(pre) > code")) {
    if (node.tagName === "H2") step = /^Step (\d+)/.exec(node.textContent)?.[1];
    if (node.tagName === "H2" || !/^[\w/]+\.py$/.test(node.textContent)) continue;
    const [path, todo] = [PACKAGE + node.textContent.replace(PACKAGE, ""), `# TODO ${step}:`];
    const lineOfTheTodo = () => (textOf(allFiles().get(path) ?? new Uint8Array()) ?? "").split("\n").findIndex((line) => line.includes(todo)) + 1;
    node.replaceWith(link(node.cloneNode(true), () => goTo(path, lineOfTheTodo())));
  }
}
