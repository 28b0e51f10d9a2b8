// The review page's keys and saves. The server draws everything: after a change, the page is
// fetched again, and each element with data-refresh is swapped for its new self.
"use strict";

const one = (selector) => document.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const isLive = one("#state") !== null;
const isAStudent = isLive && one("#marks") !== null;
const state = () => JSON.parse(one("#state").dataset.state);
const NO_SERVER = "The command `review` has stopped. Run it again, and open its new address.";

let saves = Promise.resolve(); // Changes are sent one at a time, in order.
let unanswered = 0;
let picked = null; // The line of code that the next comment is pinned to, as [file, number].
let isLeaving = false;
// Keys are lost while a page loads. If S were, the mark after it would pass for a comment's key.
let digitsCountFrom = performance.now() + 600;
let wasAKey = false; // Whether the keyboard was used last, and not the mouse.
let editing = null; // The comment that is being changed for everyone.

function say(text, kind = "") {
  one("#saved").textContent = text;
  one("#saved").className = kind;
}

// Saving

const isUnsaved = (box) => box.value !== box.defaultValue;
const unsavedBoxes = () => all("[data-field]").filter(isUnsaved);

// What each box held when the teacher began to type in it, for each member of the group.
const seenAtFirst = new Map();
const seenNow = (name) =>
  Object.fromEntries(state().seen.map(([student, texts]) => [student, texts[name] ?? ""]));

function chosenStudents() {
  const group = state().seen.map(([student]) => student);
  return one("#group input")?.checked ? group : group.slice(0, 1);
}

const boxLike = (other) => all("[data-field]").find((box) => box.dataset.field === other.dataset.field);

// Show the new results and pictures. The boxes stay, with whatever has been typed in them.
function showRegraded(page) {
  const [steps, work] = ["steps", "work"].map((id) => page.getElementById(id).cloneNode(true));
  const pairs = all("[data-field]", steps).map((fresh) => [fresh, boxLike(fresh)]);
  for (const [fresh, box] of pairs.filter(([, box]) => box)) {
    box.placeholder = fresh.placeholder;
    fresh.replaceWith(box);
  }
  one("#steps").replaceWith(steps);
  one("#work").replaceWith(work);
}

async function refresh() {
  const response = await fetch(location.href);
  if (!response.ok) throw new Error(await response.text());
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (JSON.parse(page.getElementById("state").dataset.state).key !== state().key) showRegraded(page);
  if (page.querySelector("#members.differ") && one("#members:not(.differ)")) {
    one("#group input").checked = false; // Or the next mark would go over a member's own.
  }
  for (const old of all("[data-refresh]")) {
    const fresh = page.getElementById(old.id);
    if (fresh && !fresh.isEqualNode(old)) {
      const scrolled = old.scrollTop;
      old.replaceWith(fresh);
      fresh.scrollTop = scrolled;
    }
  }
  for (const card of all(".step[id]")) {
    card.className = page.getElementById(card.id)?.className ?? card.className;
  }
  for (const fresh of all("[data-field]", page)) {
    const box = boxLike(fresh);
    if (!box) continue;
    const keepsTyping = isUnsaved(box);
    box.defaultValue = fresh.defaultValue;
    if (!keepsTyping && box.value.trim() !== fresh.defaultValue) box.value = fresh.defaultValue;
    if (!keepsTyping) box.defaultValue = box.value;
  }
  if (isAStudent) pick(picked, false);
  showNotices();
}

function showNotices() {
  const notices = state().notices.join("\n\n");
  if (notices) {
    one("#notice p").textContent = notices;
    one("#notice").showModal();
  }
}

// Show what a change would do. The promise says whether the marker wants it.
function ask(question) {
  const dialog = one("#question");
  dialog.firstChild.textContent = question;
  dialog.returnValue = "";
  say("Not saved yet", "pending");
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

// Send the request that `make` returns when its turn comes. The promise gives the HTTP status.
function send(make, onSaved = () => {}) {
  const students = chosenStudents();
  unanswered += 1;
  say("Saving…", "pending");
  saves = saves.then(async () => {
    let status = 0;
    try {
      const versions = Object.fromEntries(state().seen.map(([student, , version]) => [student, version]));
      const request = { students, versions, ...make() };
      let answer;
      do {
        const response = await fetch(isAStudent ? "change" : "review/change", {
          method: "POST",
          headers: { "Content-Type": "application/json" },
          body: JSON.stringify({ ...request, agreed: answer?.question ?? "" }),
        });
        status = response.status;
        if (status === 409) await refresh();
        if (!response.ok) throw new Error(await response.text());
        answer = await response.json();
      } while (answer.question && (await ask(answer.question)));
      if (answer.question) return say("Nothing was changed.", "pending");
      onSaved();
      if (answer.student) {
        sessionStorage.message = answer.message;
        setTimeout(() => go(`${encodeURIComponent(answer.student)}.html${location.search}`));
      } else {
        await refresh();
        say(answer.message);
      }
    } catch (error) {
      const reason = error instanceof TypeError ? NO_SERVER : error.message;
      say(`${status === 200 ? "Saved, but:" : "Not saved."} ${reason}`, "failed");
    } finally {
      unanswered -= 1;
    }
    return status;
  });
  return saves;
}

async function saveBox(box) {
  const name = box.dataset.field;
  const text = box.value;
  if (!isUnsaved(box) || box.sending === text) return;
  box.sending = text;
  const status = await send(
    () => ({ action: "set", name, text, seen: seenAtFirst.get(box) ?? seenNow(name) }),
    () => {
      box.defaultValue = text;
      seenAtFirst.delete(box);
    },
  );
  box.sending = null;
  if (status === 409) seenAtFirst.delete(box); // The teacher has now been told of the other mark.
  box.toggleAttribute("aria-invalid", status !== 200);
  if (status !== 200) box.focus();
}

function revert(box) {
  box.value = box.defaultValue;
  box.removeAttribute("aria-invalid");
  seenAtFirst.delete(box);
  say("");
}

// Leave the page once all is saved. A mark that was refused keeps the teacher here.
async function go(address) {
  const typed = one("#new-comment [name=text]");
  if (typed?.value.trim() && !unanswered) submitComment(typed.form);
  await saves;
  const [unsaved] = [...unsavedBoxes(), typed?.value.trim() && typed];
  if (unsaved) return unsaved.focus();
  isLeaving = true;
  location.href = address;
}

// Lines of code

const linesOf = (file) =>
  all("#code figure").filter((code) => code.dataset.file === file).flatMap((code) => all("pre > span", code));
const placeOf = (line) => [line.closest("figure").dataset.file, Number(line.firstChild.textContent)];
const lineAt = (place) => place && linesOf(place[0])[place[1] - 1];

function scrollCodeTo(line) {
  const code = one("#code");
  const below = line?.getBoundingClientRect().top - code.getBoundingClientRect().top;
  if (line) code.scrollTop += below - code.clientHeight / 3;
}

function pick(place, scrolls = true) {
  one(".picked")?.classList.remove("picked");
  const line = lineAt(place);
  picked = line ? place : null;
  line?.classList.add("picked");
  if (line && scrolls) scrollCodeTo(line);
  one("#pin span").textContent = line
    ? `Pins to line ${place[1]}. Use ↑ ↓, or Esc`
    : "Pick a line, to pin a comment to it";
}

function movePick(steps) {
  const lines = all("#code pre > span");
  const top = one("#code").getBoundingClientRect().top + one("#code").clientHeight / 3;
  const inView = lines.find((line) => line.getBoundingClientRect().bottom > top + 2) ?? lines.at(-1);
  const line = picked ? lines[lines.indexOf(lineAt(picked)) + steps] : inView;
  if (line) pick(placeOf(line));
}

const showStart = (button) => scrollCodeTo(lineAt([button.dataset.show, Number(button.dataset.line)]));

// Comments with points

// Return whom the next comment is for, and where it is pinned. Then B and L are off again.
function takeTarget() {
  const forAll = one("#for-all input");
  const target = forAll.checked ? { students: state().shown, is_for_all: true } : { place: picked };
  forAll.checked = false;
  pick(null);
  return target;
}

function toggleComment(name) {
  const target = takeTarget();
  send(() => {
    const item = all("#comments li").find((item) => item.dataset.name === name);
    const isGiven = item?.firstElementChild.getAttribute("aria-pressed") === "true";
    const removes = isGiven && !target.place && !target.is_for_all;
    return { action: removes ? "remove comment" : "give comment", name, ...target };
  });
}

function editComment(comment) {
  const form = one("#new-comment");
  editing = comment?.name;
  form.reset();
  one("#comment-label").textContent = comment ? "Change it for everyone" : "New comment";
  if (comment) {
    [form.points.value, form.text.value] = [comment.points, comment.text];
    form.text.focus();
  }
}

async function submitComment(form) {
  const typed = { text: form.text.value, points: form.points.value };
  const target = editing ? {} : takeTarget();
  const request = { action: editing ? "edit comment" : "give comment", name: editing ?? "", ...typed, ...target };
  if ((await send(() => request, () => editComment(null))) !== 422) return;
  one("#for-all input").checked = Boolean(target.is_for_all); // It was refused, and will be sent again.
  pick(target.place, false);
  form.points.select();
}

// Keys and clicks

function keyInABox(event, box) {
  const isField = "field" in box.dataset;
  if (event.key === "Escape") {
    if (isField && (box.hasAttribute("aria-invalid") || box.tagName === "INPUT")) revert(box);
    if (box.form?.id === "new-comment") editComment(null);
    if (box.form?.id === "filter") box.form.reset();
    box.blur();
  } else if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    if (box.form?.id === "new-comment" && box.name === "text") return box.form.points.select();
    box.blur();
    if (isField) saveBox(box);
    else if (box.form.id !== "filter") box.form.requestSubmit();
  }
}

document.addEventListener("keydown", (event) => {
  const target = event.target;
  const key = event.key.toUpperCase();
  wasAKey = true;
  if (one("dialog[open]")) return;
  if (isLeaving) return event.preventDefault();
  if (target.matches("select") && /^\w$/.test(key)) target.blur();
  else if (target.matches("textarea, select, input:not([type=checkbox])")) return keyInABox(event, target);
  const isUndo = key === "Z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
  if ((event.ctrlKey || event.metaKey || event.altKey) && !isUndo) return;
  const wanted = isUndo ? "U" : { ARROWRIGHT: "N", ARROWLEFT: "P" }[key] ?? key;
  const control = all("[data-key]").find((control) => control.dataset.key === wanted);
  const isEarly = /^\d$/.test(key) && performance.now() < digitsCountFrom;
  if (control && !isEarly) digitsCountFrom = 0;
  if (isEarly) say("That key came while the page was loading, so it did nothing.", "failed");
  else if (key === "ESCAPE") {
    one("#windows")?.classList.remove("large");
    if (isAStudent) takeTarget();
  } else if (isAStudent && key === "L") movePick(0);
  else if (picked && key === "ARROWDOWN") movePick(1);
  else if (picked && key === "ARROWUP") movePick(-1);
  else if (control?.matches("textarea")) {
    control.focus();
    control.selectionStart = control.value.length;
  } else if (control?.matches("input:not([type=checkbox])")) {
    control.focus();
    control.select();
  } else if (control) control.click();
  else return;
  event.preventDefault();
});

document.addEventListener("pointerdown", () => (wasAKey = false));

document.addEventListener("click", (event) => {
  const near = (selector) => event.target.closest(selector);
  const action = near("[data-action]")?.dataset.action;
  if (near("nav a") && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    const link = near("a");
    const address = () => (link.id ? document.getElementById(link.id) : link).href;
    saves.then(() => address() && go(address()));
  } else if (near("#windows")) near("#windows").classList.toggle("large");
  else if (near("[data-show]")) showStart(near("[data-show]"));
  else if (isLive && near("#code pre > span")) {
    pick(near(".picked") ? null : placeOf(near("pre > span")), false);
  } else if (action === "toggle") toggleComment(near("li").dataset.name);
  else if (action === "edit") editComment({ ...near("li").dataset });
  else if (action) send(() => ({ action, name: near("tr")?.dataset.name ?? "" }));
});

if (isLive) {
  for (const box of all("[data-field]")) {
    let timer;
    box.addEventListener("input", () => {
      // While a save is on its way, the page is about to learn what the box holds.
      if (!seenAtFirst.has(box) && !unanswered) seenAtFirst.set(box, seenNow(box.dataset.field));
      say("Not saved yet", "pending");
      clearTimeout(timer);
      if (box.tagName === "TEXTAREA" && !box.hasAttribute("aria-invalid")) {
        timer = setTimeout(() => saveBox(box), 2000);
      }
    });
    box.addEventListener("blur", () => box.hasAttribute("aria-invalid") || saveBox(box));
  }
  one("#new-comment")?.addEventListener("submit", (event) => {
    event.preventDefault();
    submitComment(event.target);
  });
  // A filter applies as soon as it is chosen. Its control keeps the keyboard on the next page.
  one("#filter").addEventListener("change", ({ target }) => {
    if (target.tagName === "SELECT" && wasAKey) sessionStorage.control = target.name;
    go(`${target.form.action}?${new URLSearchParams(new FormData(target.form))}`);
  });
  one("#filter").addEventListener("submit", (event) => event.preventDefault());
  one("#filter").elements[sessionStorage.control]?.focus();
  delete sessionStorage.control;
  addEventListener("pageshow", () => (isLeaving = false));
  addEventListener("focus", () => (saves = saves.then(refresh).catch(() => {})));
  addEventListener("beforeunload", (event) => {
    if (unanswered || unsavedBoxes().length || one("#new-comment [name=text]")?.value.trim()) event.preventDefault();
  });
  say(sessionStorage.message ?? "");
  delete sessionStorage.message;
  showNotices();
}

const start = one(".step:target [data-show]") ?? one(".step.failed [data-show]") ?? one("[data-show]");
if (start) showStart(start);
if (!location.hash) one("#steps .failed")?.scrollIntoView({ block: "nearest" });
