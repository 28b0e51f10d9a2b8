// Keeps the files that the sketch saves. Each is its path, its content, and the version of the page's own file that it replaced.

const storeName = () => `game ${settings.game}`;
let isForgetting = false;

function asKept(files, versions) {
  return files.map(([path, content]) => [path, content, versions[path] ?? 0]);
}

function offerToForget(files) {
  for (const button of document.querySelectorAll(".forget")) button.hidden = !files.length;
}

function keptFiles() {
  try {
    // Format 1 went by the page's address, and had no versions.
    const files = JSON.parse(localStorage[storeName()] ?? localStorage[`sketch at ${location.pathname}`] ?? "[]");
    const current = files.filter(([path, , version = settings.versions[path]]) => (version ?? 0) === (settings.versions[path] ?? 0));
    if (files.length && !localStorage[storeName()]) keepFiles(files);
    offerToForget(current);
    return current;
  } catch {
    return []; // A browser that keeps nothing is told of when the sketch first saves.
  }
}

function keepFiles(files) {
  if (isForgetting) return;
  try {
    localStorage[storeName()] = JSON.stringify(asKept(files, settings.versions));
    offerToForget(files);
  } catch {
    notice("This browser would not keep the file that the sketch saved. It will be gone on the next visit.");
  }
}

function forgetFiles() {
  keepFiles([]);
  isForgetting = true;
  location.reload();
}
