// Keeps the work in the browser. A version has the files that differ from the page's own, with null for a deleted one.
// A tab writes only to a version that it began itself, so that no tab can overwrite another's work.

const FORMAT = 1;
const MOST_VERSIONS = 30;
const MINUTES_TO_A_VERSION = 10;

const done = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));
const filesOfVersion = (key) => IDBKeyRange.bound([key], [key, []]);

const store = {
  changes: new Map(),
  known: null, // The version that `changes` came from, or was last written to.
  isOwn: false, // Whether this tab may go on writing to that.
  otherTabs: new BroadcastChannel(`papplet-classroom ${settings.game}`),

  async open() {
    const request = indexedDB.open("papplet-classroom", FORMAT);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("versions", { keyPath: "key" });
      request.result.createObjectStore("files", { keyPath: ["key", "path"] });
    };
    this.database = await done(request);
    navigator.storage?.persist?.().catch(() => {});
  },

  // The newest comes first. Work that began in a file of the same name counts too, in case a title has changed.
  async versions() {
    const all = await done(this.database.transaction("versions").objectStore("versions").getAll());
    return all.filter((one) => one.game === settings.game || one.main === settings.starts_with).sort((a, b) => b.time - a.time);
  },

  async read(version) {
    const files = await done(this.database.transaction("files").objectStore("files").getAll(filesOfVersion(version.key)));
    return new Map(files.map(({ path, content }) => [path, content]));
  },

  // Takes on the newest version. Returns whether that was news.
  async catchUp() {
    const before = this.known;
    const newest = (await this.versions()).find((one) => one.game === settings.game);
    if (!newest || newest.time <= (before?.time ?? 0)) return false;
    const changes = await this.read(newest);
    if (this.known !== before) return false; // This tab has changed since, and so is newer still.
    Object.assign(this, { changes, known: newest, isOwn: false });
    return true;
  },

  // The next change begins a new version, so that the work as it is now can be had again.
  endVersion() {
    this.isOwn = false;
  },

  // Writes what has changed at some paths. It resolves once that is on the disk.
  async keep(paths) {
    const time = Math.max(Date.now(), (this.known?.time ?? 0) + 1); // A clock may be set back.
    const isNew = !this.isOwn || time - this.known.began > MINUTES_TO_A_VERSION * 60_000;
    const { key, began } = isNew ? { key: `${time} ${Math.random()}`, began: time } : this.known;
    const names = [...this.changes.keys()];
    [this.known, this.isOwn] = [{ key, began, time, names, game: settings.game, title: settings.title, main: settings.starts_with }, true];
    try {
      await this.write((versions, files) => {
        versions.put(this.known);
        for (const path of isNew ? names : paths) {
          if (this.changes.has(path)) files.put({ key, path, content: this.changes.get(path) });
          else files.delete([key, path]);
        }
      });
    } catch (error) {
      this.endVersion(); // The next try writes every file.
      throw error;
    }
    this.otherTabs.postMessage("changed");
    if (isNew) await this.forget((await this.versions()).filter((one) => one.game === settings.game).slice(MOST_VERSIONS));
  },

  forget(old) {
    return this.write((versions, files) => old.forEach(({ key }) => [versions.delete(key), files.delete(filesOfVersion(key))]));
  },

  write(change) {
    const writing = this.database.transaction(["versions", "files"], "readwrite", { durability: "strict" });
    change(writing.objectStore("versions"), writing.objectStore("files"));
    writing.commit(); // It then goes through even if the tab is closed now.
    return new Promise((resolve, reject) => Object.assign(writing, { oncomplete: resolve, onabort: () => reject(writing.error) }));
  },
};
