// Turns the browser's pointer and key events into Processing's, which wait for the next frame.

const [PRESS, RELEASE, CLICK, DRAG, MOVE, ENTER, EXIT, WHEEL] = [1, 2, 3, 4, 5, 6, 7, 8];
const TYPE = 3;
const CODED = "\uffff";
const BUTTONS = [37, 3, 39];
// Java's letter and code for each key that has a name. F1 to F12 have the browser's own codes.
const NAMED_KEYS = {
  Backspace: ["\b", 8], Tab: ["\t", 9], Enter: ["\n", 10], Escape: ["\x1b", 27], Delete: ["\x7f", 127],
  Shift: [CODED, 16], Control: [CODED, 17], Alt: [CODED, 18], Meta: [CODED, 157], Insert: [CODED, 155],
};
const JAVA_CODES = { ",": 44, "-": 45, ".": 46, "/": 47, ";": 59, "=": 61, "[": 91, "\\": 92, "]": 93 };
const FILLER = " "; // The phone's text box always holds this, so that Backspace has something to delete.

const waiting = [];

function post(event, facts) {
  const modifiers = (event.shiftKey ? 1 : 0) + (event.ctrlKey ? 2 : 0) + (event.metaKey ? 4 : 0) + (event.altKey ? 8 : 0);
  waiting.push({ millis: Date.now(), modifiers, ...facts });
}

function listenToThePointer(canvas, textBox) {
  let held = 0;
  let pressedAt = null;
  const placeOf = (event) => {
    const [box, { width, height }] = [canvas.getBoundingClientRect(), sketch];
    const [x, y] = [((event.clientX - box.left) * width) / box.width, ((event.clientY - box.top) * height) / box.height];
    return { x: Math.floor(x), y: Math.floor(y) };
  };
  const send = (event, action, button = 0, count = 0) => post(event, { action, button, count, ...placeOf(event) });
  const on = (type, listener) => canvas.addEventListener(type, (event) => (event.isPrimary !== false || type === "click") && listener(event), { passive: false });

  on("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    if (event.pointerType !== "mouse") send(event, MOVE); // A finger arrives with no move before it.
    [held, pressedAt] = [BUTTONS[event.button] ?? 0, event];
    send(event, PRESS, held, 1);
  });
  on("pointermove", (event) => {
    // While one button is held, a browser tells of any other button as a move.
    if (event.pointerType === "mouse" && event.button >= 0 && held) {
      const isDown = event.buttons & [1, 4, 2][event.button];
      [held, pressedAt] = [BUTTONS[event.button] ?? held, null];
      send(event, isDown ? PRESS : RELEASE, held, 1);
      if (!isDown) held = BUTTONS[[1, 4, 2].findIndex((bit) => event.buttons & bit)];
      return;
    }
    // A finger trembles, so a tap is not yet a drag after a few pixels.
    const slack = event.pointerType === "mouse" ? 0 : 8;
    if (pressedAt && Math.hypot(event.clientX - pressedAt.clientX, event.clientY - pressedAt.clientY) <= slack) return;
    pressedAt = null;
    send(event, held ? DRAG : MOVE, held);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    on(type, (event) => {
      if (held) send(event, RELEASE, held, 1);
      if (pressedAt && type === "pointerup") send(event, CLICK, held, 1);
      [held, pressedAt] = [0, null];
    });
  }
  on("pointerenter", (event) => send(event, ENTER));
  on("pointerleave", (event) => send(event, EXIT));
  on("wheel", (event) => {
    if (settings.takes_the_wheel) event.preventDefault();
    if (event.deltaY) send(event, WHEEL, 0, Math.sign(event.deltaY));
  });
  // A phone shows its keyboard only if a tap itself asks for it.
  on("click", (event) => {
    const { x, y } = placeOf(event);
    const isHit = ([left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height;
    if (navigator.maxTouchPoints && sketch.textBoxes.some(isHit)) textBox.focus();
  });
  on("contextmenu", (event) => event.preventDefault());
  on("mousedown", (event) => document.activeElement.id === "typing" && event.preventDefault());
}

function keyOf(event) {
  if (event.key in NAMED_KEYS) return NAMED_KEYS[event.key];
  if (event.key.length > 2 || /^F\d$/.test(event.key)) return [CODED, event.keyCode];
  const isControl = event.ctrlKey && !event.altKey && /^[a-z]$/i.test(event.key);
  const letter = isControl ? String.fromCharCode(event.key.toUpperCase().charCodeAt(0) - 64) : event.key;
  return [letter, JAVA_CODES[event.key] ?? event.keyCode];
}

// `area` is the window, or else the element within which keys go to the sketch.
function listenToTheKeys(area, box, button) {
  const held = new Map(); // By code.
  const down = (event, [key, code]) => {
    held.set(code, key);
    post(event, { action: PRESS, key, code });
    if (key !== CODED) for (const half of key.split("")) post(event, { action: TYPE, key: half, code: 0 });
  };
  const up = (event, [key, code]) => {
    held.delete(code);
    post(event, { action: RELEASE, key, code });
  };
  // A phone's keyboard tells of most keys only through the text that they type.
  const isForTheSketch = (event) =>
    !["Unidentified", "Process", "Dead"].includes(event.key) && !event.isComposing && !sketch.hasEnded &&
    !event.target.closest?.("dialog") && !(event.target.matches?.("button") && ["Enter", " ", "Tab"].includes(event.key));

  area.addEventListener("keydown", (event) => {
    if (!isForTheSketch(event)) return;
    const leaves = event.key === "Tab" && (event.shiftKey || !settings.takes_tab);
    const isTheBrowsers = leaves || ((event.ctrlKey || event.metaKey) && !event.altKey) || /^F\d+$/.test(event.key);
    if (!isTheBrowsers) event.preventDefault();
    down(event, keyOf(event));
  });
  area.addEventListener("keyup", (event) => isForTheSketch(event) && up(event, keyOf(event)));
  const [leaving, entering] = area === window ? ["blur", "focus"] : ["focusout", "focusin"];
  area.addEventListener(leaving, (event) => {
    for (const [code, key] of held) up(event, [key, code]); // Their releases will go elsewhere.
    waiting.push({ focused: false });
  });
  area.addEventListener(entering, () => waiting.push({ focused: true }));

  // A predictive keyboard rewrites its word as it goes. Only the difference is typed.
  let before = [FILLER];
  const empty = () => ([box.value, before] = [FILLER, [FILLER]]);
  empty();
  box.addEventListener("compositionend", empty);
  box.addEventListener("input", (event) => {
    const now = [...box.value];
    let same = 0;
    while (same < before.length && before[same] === now[same]) same++;
    for (const letter of [...before.slice(same).fill("\b"), ...now.slice(same)]) {
      const key = [letter, /^[\w \b]$/.test(letter) ? letter.toUpperCase().charCodeAt(0) : 0];
      down(event, key);
      up(event, key);
    }
    before = now;
    if (!event.isComposing) empty();
  });
  for (const arrow of document.querySelectorAll("#arrows button")) {
    arrow.onpointerdown = (event) => down(event, [CODED, Number(arrow.value)]);
    arrow.onpointerup = arrow.onpointercancel = (event) => up(event, [CODED, Number(arrow.value)]);
  }
  button.addEventListener("click", () => box.focus());
}
