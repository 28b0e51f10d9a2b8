// Calls `exiting` when the visitor leaves. The page may be gone before it hears what that has saved, and Python's
// worker can store nothing. So a second worker puts the files in IndexedDB, where the next visit finds them.

const MILLISECONDS_TO_EXIT = 250;
let keeper; // A browser may end a worker that nothing refers to.

function storeOfExits() {
  const request = indexedDB.open("papplet-classroom exits");
  request.onupgradeneeded = () => request.result.createObjectStore("files");
  const store = () => request.result.transaction("files", "readwrite").objectStore("files");
  return new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(store), onerror: reject }));
}

// This is all that the second worker runs.
async function keepTheLastFiles({ data: { name, versions }, ports: [port] }) {
  const store = await storeOfExits();
  port.onmessage = ({ data }) => {
    const { transaction } = store().put(asKept(data, versions), name);
    transaction.commit();
  };
}

// Takes in what the last visit saved as it left. Returns the port to which Python is to send the files of this one.
async function prepareToLeave() {
  const { port1, port2 } = new MessageChannel();
  try {
    const store = (await storeOfExits())();
    const [last, transaction] = [store.get(storeName()), store.delete(storeName()).transaction];
    await new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
    if (last.result) localStorage[storeName()] = JSON.stringify(last.result);
    const source = `${storeOfExits}; ${asKept}; onmessage = ${keepTheLastFiles}`;
    keeper = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    keeper.postMessage({ name: storeName(), versions: settings.versions }, [port2]);
  } catch {} // A browser that keeps nothing is told of when the sketch first saves.
  return port1;
}

// The page cannot wait for an answer now, so it holds still for a moment.
function letTheSketchExit(port) {
  if (sketch.hasEnded || !sketch.turns || isForgetting) return;
  python.worker.postMessage(["leave", MOST_SECONDS, port], [port]);
  for (const until = performance.now() + MILLISECONDS_TO_EXIT; performance.now() < until; );
}
