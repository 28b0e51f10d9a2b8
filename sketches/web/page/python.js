// The page's side of a worker: it sends requests, one at a time, and ends a worker that is stuck.

const byId = (id) => document.getElementById(id);
const settings = JSON.parse(byId("settings").content.textContent);
const parts = Object.fromEntries([...document.querySelectorAll(".part")].map((part) => [part.id, part.textContent]));
const GRACE_SECONDS = 3; // Python interrupts itself first, since it can then name the line.
const TOO_OLD = "It is too old. Open the page in a browser from 2023 or later.";
const isTooOld = !(HTMLCanvasElement.prototype.transferControlToOffscreen && window.DecompressionStream && window.WebAssembly);

async function decode(bytes, port) {
  const bitmap = await createImageBitmap(new Blob([bytes]), { colorSpaceConversion: "none" }).catch(() => null);
  port.postMessage(bitmap, bitmap ? [bitmap] : []);
}

class Python {
  isBroken = false;

  // `asked` has what else the worker can ask of the page.
  constructor(asked) {
    const source = `data:text/javascript,${encodeURIComponent(byId("worker").textContent)}`;
    const own = { decode, answer: (value) => this.answer(value), watch: (seconds) => this.watch(seconds), broken: () => (this.isBroken = true) };
    this.worker = new Worker(source, { type: "module" });
    this.worker.onmessage = ({ data: [name, ...values] }) => (own[name] ?? asked[name])?.(...values);
    this.worker.onerror = (event) => this.stop(`Python could not start in this browser. ${event.message ?? ""}`);
  }

  ask(message, ...transferred) {
    this.worker.postMessage(message, transferred);
    return new Promise((resolve) => (this.answer = resolve)).finally(() => clearTimeout(this.watchdog));
  }

  watch(seconds) {
    clearTimeout(this.watchdog);
    const words = `The sketch was still busy after ${seconds} seconds, so it was stopped. Is there an endless loop?`;
    this.watchdog = setTimeout(() => this.stop(words), 1000 * (seconds + GRACE_SECONDS));
  }

  stop(words) {
    this.isBroken = true;
    this.worker.terminate();
    this.answer?.(words);
  }
}
