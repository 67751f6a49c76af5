// Keeps the player's folder in the browser's storage. The program's side is `FolderMirror` in platform/user_data.hpp.
import {Database} from "./database.js";
import {tr, untranslated} from "./language.js";
import {Change, Mirror, isRecord, settleConflicts} from "./mirror.js";

const secondsBetweenRetries = 5;
/** Games that share an origin may share a program's name too. */
const mostFoldersRemembered = 8;
/** In the working folder, it names folders to read that the program has not used before. */
const foldersFile = "folders.json";
const full = untranslated("the browser's storage is full");

const keysOf = folder => IDBKeyRange.bound([folder], [folder, []]);

function reasonFor(error) {
    if (error.name === "QuotaExceededError") return full;
    if (error.name === "TimeoutError") return untranslated("the browser's storage does not answer");
    return `the browser's storage has failed (${error.message})`;
}

export class Storage {
    constructor(page) {
        this.page = page;
        const isReplay = page.flags.some(flag => flag.startsWith("--replay"));
        const source = page.steered ? "a link" : isReplay ? "a recording" : "";
        /** Why nothing can be stored in this run, if so. A headless run has no player to mislead. */
        this.denial = source && !page.headless ? `a run from ${source} is not saved` : "";
        /** Null if this run keeps its files in memory alone. */
        this.database = source || page.headless ? null : new Database();
        this.mirror = null;
        this.channel = null;
        /** The folders that have records, those that the program used before, and those that are read. */
        this.allFolders = new Set();
        this.usedFolders = [];
        this.folders = [];

        // The mirror shows the records that are stored, with the changes that are on their way and those to send later.
        this.records = new Map();
        this.sending = new Map();
        this.unsent = new Change();
        this.retryAt = 0;
        /** The newest record of each slot whose last save was undone, for the player to download. */
        this.undone = new Map();

        this.awaited = 0;
        this.lastSave = {failure: ""};
        /** Called once, when nothing is awaited any more. */
        this.whenIdle = null;
        // The page says as much when such a run starts.
        this.hasWarned = Boolean(source);
        this.hasAskedToPersist = false;

        page.beforeRun(() => this.load());
        page.beforeRestart(() => this.flush());
        // On the window, so that these follow the tick in which the game hears that it is hidden.
        window.addEventListener("visibilitychange", () => (document.hidden ? this.flush() : this.pull()));
        window.addEventListener("pagehide", () => this.flush());
        window.addEventListener("pageshow", () => this.pull());
    }

    get busy() { return this.awaited > 0; }
    get failure() { return this.lastSave.failure; }

    /** Only the program knows its folder's name, so this reads those that it has used before. */
    async load() {
        if (!this.database) return;
        const files = this.page.program.FS;
        try {
            let keys, used;
            await Promise.all([
                this.database.transact("files", "readonly", store => { keys = store.getAllKeys(); }),
                this.database.transact("programs", "readonly", store => { used = store.get(this.page.game.name); }),
            ]);
            this.allFolders = new Set(keys.result.map(([folder]) => folder));
            this.usedFolders = Array.isArray(used.result) ? used.result : [];
            const isNamed = files.analyzePath(foldersFile).exists;
            this.folders = isNamed ? JSON.parse(files.readFile(foldersFile, {encoding: "utf8"})) : this.usedFolders;
            await this.readRecords();
        } catch (error) {
            // For good, or a game that began without its files would later be taken to have seen them.
            this.deny(error.name === "TimeoutError" ? reasonFor(error) : untranslated("the browser allows this page no storage"));
        }
    }

    deny(reason) {
        this.denial = reason;
        this.database = null;
        this.records.clear();
    }

    /** The program names its folder, and the one that it may inherit. */
    open(name, formerName) {
        this.mirror = this.mirror || new Mirror(this.page.program.FS);
        this.mirror.open(name, formerName);
        if (this.denial) this.warn(this.denial);
        if (!this.database) return;
        const folders = [...this.mirror.folders];
        const isUnread = folder => this.allFolders.has(folder) && !this.folders.includes(folder);
        if (folders.some(isUnread)) return this.startAgainWith(folders);

        this.folders = [...new Set([...folders, ...this.folders])];
        this.show();
        if (folders.some(folder => !this.usedFolders.includes(folder))) {
            const used = [...new Set([...folders, ...this.usedFolders])].slice(0, mostFoldersRemembered);
            // If this fails, the next start only takes longer.
            this.database.transact("programs", "readwrite", store => store.put(used, this.page.game.name)).catch(() => {});
        }
        if (this.channel) this.channel.close();
        this.channel = new BroadcastChannel(`reprise ${name}`);
        // A hidden tab may be frozen in the middle of a read, which would hold up the others.
        this.channel.onmessage = () => document.hidden || this.pull();
        this.pull();
    }

    /** The program was renamed, and its saves are there but unread. This run gets no tick. */
    startAgainWith(folders) {
        this.deny("the page is starting again");
        this.hasWarned = true;
        ++this.awaited;
        const files = this.page.program.FS;
        files.writeFile(foldersFile, JSON.stringify(folders));
        const names = files.readdir(".").filter(name => files.isFile(files.stat(name).mode));
        const given = Object.fromEntries(names.map(name => [name, files.readFile(name)]));
        // The program is in the middle of a call.
        setTimeout(() => this.page.restart(this.page.flags, given));
    }

    store() {
        this.mirror.markInherited();
        const change = this.mirror.takeChange();
        if (!this.database && !this.denial) return;
        this.unsent = this.unsent.followedBy(change);
        if (!change.empty || performance.now() >= this.retryAt) this.sendUnsent();
    }

    storeOrUndo() {
        const change = this.mirror.takeChange();
        const save = this.lastSave = {failure: ""};
        if (change.empty || (!this.database && !this.denial)) return;
        save.failure = "the run went on before the browser had stored it";
        // A player must be able to delete a slot when the storage is too full for the rest.
        const kept = this.unsent.inherits && change.added.size > 0 ? this.takeUnsent() : new Change();
        this.waitFor(this.send(kept, change).then(failure => {
            save.failure = failure;
            for (const record of change.added.values()) {
                if (!/^saves\/[^.]+\.save$/.test(record.path)) continue;
                if (failure) this.undone.set(record.path, record);
                else this.undone.delete(record.path);
            }
            if (!failure) this.askToPersist();
        }));
    }

    fetch() {
        if (this.database) this.waitFor(this.pull());
    }

    waitFor(promise) {
        ++this.awaited;
        promise.finally(() => {
            if (--this.awaited > 0 || !this.whenIdle) return;
            const call = this.whenIdle;
            this.whenIdle = null;
            call();
        });
    }

    /** Sends all that has changed at once, and waits for its end. */
    flush() {
        if (!this.mirror) return null;
        this.retryAt = 0;
        this.page.transfers.storeValues();
        this.sendUnsent();
        return Promise.all(this.sending.values());
    }

    takeUnsent() {
        const {unsent} = this;
        this.unsent = new Change();
        return unsent;
    }

    /** In parts, so that one that does not fit holds up no other. */
    sendUnsent() {
        this.takeUnsent().split().forEach(part => this.send(part, new Change()));
    }

    /** Stores both in one transaction. If that fails, it gives the reason, and `kept` is tried again later. */
    send(kept, undoable) {
        const change = kept.followedBy(undoable);
        if (change.empty) return Promise.resolve("");

        // Chromium also refuses the writes that are queued behind one that does not fit.
        const mayRepeat = !undoable.empty && this.sending.size > 0;
        const written = this.write(change).then(failure => (mayRepeat && failure === full ? this.write(change) : failure));
        const sent = written.then(failure => {
            this.sending.delete(change);
            if (failure) {
                this.unsent = kept.followedBy(this.unsent);
                this.retryAt = performance.now() + 1000 * secondsBetweenRetries;
                this.warn(failure);
            } else {
                change.added.forEach((record, stamp) => this.records.set(stamp, record));
                for (const stamp of change.removed.keys()) {
                    this.records.delete(stamp);
                    this.unsent.added.delete(stamp);
                }
                this.channel.postMessage("stored");
            }
            this.show();
            return failure;
        });
        this.sending.set(change, sent);
        return sent;
    }

    async write(change) {
        if (this.denial) return this.denial;
        return this.database.transact("files", "readwrite", store => {
            change.removed.forEach(record => store.delete([record.folder, record.stamp]));
            change.added.forEach(record => store.put(record));
        }).then(() => "", reasonFor);
    }

    /** Takes in what other tabs have stored. If that fails, the mirror has what was last known. */
    async pull() {
        if (this.channel) await this.readRecords().then(() => this.show(), () => {});
    }

    async readRecords() {
        const gone = [], fresh = [];
        await this.database.transact("files", "readonly", store => this.folders.forEach(folder => {
            store.getAllKeys(keysOf(folder)).onsuccess = event => {
                const stamps = new Set(event.target.result.map(([, stamp]) => stamp));
                this.records.forEach((record, stamp) => record.folder === folder && !stamps.has(stamp) && gone.push(stamp));
                stamps.forEach(stamp => this.records.has(stamp) || fresh.push(store.get([folder, stamp])));
            };
        }));
        gone.forEach(stamp => this.records.delete(stamp));
        fresh.map(request => request.result).filter(isRecord).forEach(record => this.records.set(record.stamp, record));
    }

    show() {
        const changes = () => [...this.sending.keys(), this.unsent];
        const isRemoved = record => changes().some(change => change.removed.has(record.stamp));
        const stays = record => this.mirror.folders.has(record.folder) && !isRemoved(record);
        // Only among stored records: a change that may yet be undone must move no other aside.
        this.unsent = this.unsent.followedBy(settleConflicts([...this.records.values()].filter(stays)));
        const added = changes().flatMap(change => [...change.added.values()]);
        this.mirror.show([...this.records.values(), ...added].filter(stays));
    }

    /** The slots and their backups, the newest first, as {path, time, bytes} and `isStored`. */
    saves() {
        if (!this.mirror) return [];
        const folder = this.mirror.own;
        const paths = this.mirror.list(folder, "saves/").filter(path => /^[^.]+(\.backup-\d+)?\.save$/.test(path));
        const saves = paths.map(path => ({...this.mirror.read(folder, path), isStored: true}));
        return [...this.undone.values(), ...saves].sort((a, b) => b.time - a.time);
    }

    /** This run's recording as it stands, or nothing. */
    recording() {
        if (!this.mirror) return null;
        const folder = this.mirror.own;
        const path = this.mirror.list(folder, "recordings/").pop();
        return path ? this.mirror.read(folder, path).bytes : null;
    }

    warn(reason) {
        if (this.hasWarned) return;
        this.hasWarned = true;
        const notify = () => this.page.notify(
            tr("Progress cannot be kept: {reason}. The menu can download a save.", {reason: tr(reason)}));
        // The program opens its folder before it tells its language.
        if (this.page.state === "loading") this.page.addEventListener("start", notify);
        else notify();
    }

    /** Keeps the browser from evicting the saves. Firefox would ask the player; Chromium and Safari decide by themselves. */
    askToPersist() {
        if (this.hasAskedToPersist || !/^(Google|Apple)/.test(navigator.vendor) || !navigator.storage) return;
        this.hasAskedToPersist = true;
        if (navigator.storage.persist) navigator.storage.persist().catch(() => {});
    }
}
