// The player's folders in the program's memory, and how they differ from the stored records.
//
// Each version of a file is a record with a stamp of its own. A write adds a record and removes the one that the writer
// saw, so it cannot destroy a version that it did not see. If two tabs write at once, a path has two records: the later
// is the file, and the other becomes a backup. Those of a stored value are merged.
import {mergeValues, timesAfter} from "./merge.js";

const root = "/player";
const inheritedMark = "inherited";

/** Records to add, by their stamps, and records to remove. */
export class Change {
    constructor() {
        this.added = new Map();
        this.removed = new Map();
    }

    get empty() { return this.added.size + this.removed.size === 0; }

    add(record) {
        if (!this.removed.delete(record.stamp)) this.added.set(record.stamp, record);
    }

    remove(record) {
        if (!this.added.delete(record.stamp)) this.removed.set(record.stamp, record);
    }

    /** This change and a later one, as one. */
    followedBy(later) {
        const both = new Change();
        for (const change of [this, later]) {
            change.added.forEach(record => both.add(record));
            change.removed.forEach(record => both.remove(record));
        }
        return both;
    }

    /** Whether it copies an inherited folder. Once any file of the new folder is stored, that is never done again. */
    get inherits() { return [...this.added.values()].some(record => record.path === inheritedMark); }

    get size() { return [...this.added.values()].reduce((size, record) => size + record.bytes.length, 0); }

    /** The parts that can be stored without each other, the smallest first. A slot or a value stays with its backups. */
    split() {
        if (this.inherits) return [this];
        const parts = new Map();
        const partFor = record => {
            const name = `${record.folder}/${record.path.replace(/^(saves\/[^.]+|.*\.json)\..*$/, "$1")}`;
            return parts.get(name) || parts.set(name, new Change()).get(name);
        };
        this.added.forEach(record => partFor(record).add(record));
        this.removed.forEach(record => partFor(record).remove(record));
        return [...parts.values()].sort((a, b) => a.size - b.size);
    }
}

const placeOf = record => `${root}/${record.folder}/${record.path}`;
const newStamp = () => [...crypto.getRandomValues(new Uint32Array(3))].map(part => part.toString(36)).join("-");
const newestFirst = (a, b) => b.time - a.time || (a.stamp < b.stamp ? -1 : 1);

/** As slot_folder.hpp and stored_values.hpp name them. */
function backupPath(path, number) {
    const slot = /^saves\/[^./]+/.exec(path);
    if (slot) return `${slot[0]}.backup-${number}.save`;
    return `${path.replace(/\.json\.[^./]+$/, ".json")}.backup${number > 1 ? `-${number}` : ""}`;
}

/** Any page of the origin can write to the database. */
export function isRecord(record) {
    return Boolean(record) && record.bytes instanceof Uint8Array && Number.isFinite(record.time) &&
        /^(saves\/|stored\/|(?!(saves|stored|recordings)$))(?!\.\.?$)[^/]+$/.test(record.path);
}

const haveSameBytes = (a, b) => a.bytes.length === b.bytes.length && a.bytes.every((byte, i) => byte === b.bytes[i]);

/** The change that leaves each path one record. */
export function settleConflicts(records) {
    const change = new Change();
    const taken = new Set(records.map(placeOf));
    const newest = new Map();
    for (const record of [...records].sort(newestFirst)) {
        const winner = newest.get(placeOf(record));
        if (!winner) {
            newest.set(placeOf(record), record);
            continue;
        }
        change.remove(record);
        const merged = record.path.endsWith(".json") && mergeValues(winner, record);
        if (merged && merged !== winner) {
            const both = {...winner, ...merged, stamp: newStamp()};
            change.remove(winner);
            change.add(both);
            newest.set(placeOf(record), both);
        }
        if (haveSameBytes(winner, record) || /\.json\.(previous|conflict)$/.test(record.path)) continue;
        // Two tabs that both do this come to the same record.
        const backup = {...record, stamp: `${record.stamp}+`};
        if (merged || /\.json\.backup(-\d+)?$/.test(record.path)) {
            // Two tabs may collide on these several times a second, so they share one name, and the newest stays.
            backup.path = record.path.replace(/(\.backup(-\d+)?)?$/, ".conflict");
        } else {
            for (let number = 1; taken.has(placeOf(backup)); ++number) backup.path = backupPath(record.path, number);
        }
        taken.add(placeOf(backup));
        change.add(backup);
    }
    return change;
}

export class Mirror {
    constructor(files) {
        this.files = files;
        this.folders = new Set();
        /** The folder of the newest run, and the one that it may inherit. */
        this.own = this.former = "";
        /** For each file, its record and its `version`. */
        this.shown = new Map();
    }

    open(own, former) {
        Object.assign(this, {own, former});
        this.folders.add(own).add(former);
    }

    /** The engine replaces a file by a rename, which changes the inode. */
    version(place) {
        const {ino, size, mtime} = this.files.stat(place);
        return `${ino} ${size} ${mtime.getTime()}`;
    }

    /** The paths of the files in a part of a folder, such as "saves/". */
    list(folder, part) {
        const place = `${root}/${folder}/${part}`;
        if (!this.files.analyzePath(place).exists) return [];
        const isFile = name => this.files.isFile(this.files.stat(place + name).mode);
        return this.files.readdir(place).filter(isFile).map(name => part + name);
    }

    read(folder, path) {
        const place = placeOf({folder, path});
        return {folder, path, time: this.files.stat(place).mtime.getTime(), bytes: this.files.readFile(place)};
    }

    /** The program inherits a folder whenever its own is empty, which here it would be again once all is deleted. */
    markInherited() {
        const [own, former] = [this.own, this.former].map(folder => `${root}/${folder}`);
        const exists = place => this.files.analyzePath(place).exists;
        const mark = `${own}/${inheritedMark}`;
        if (former !== own && exists(former) && !exists(mark)) this.files.writeFile(mark, "");
    }

    /** The record that follows `last`. Beside a stored value, the program has left word of what it changed. */
    takeRecord(folder, path, last) {
        const record = {...this.read(folder, path), stamp: newStamp()};
        const change = `${placeOf(record)}.change`;
        if (!this.files.analyzePath(change).exists) return record;
        record.times = timesAfter(last, new TextDecoder().decode(this.files.readFile(change)), record.time);
        this.files.unlink(change);
        return record;
    }

    /** What the program has written and deleted since the last call. Recordings are left out. */
    takeChange() {
        const change = new Change();
        const before = this.shown;
        this.shown = new Map();
        for (const folder of this.folders) {
            for (const path of ["", "saves/", "stored/"].flatMap(part => this.list(folder, part))) {
                if (path.endsWith(".json.change")) continue;
                const place = placeOf({folder, path});
                let file = before.get(place);
                if (!file || file.version !== this.version(place)) {
                    file = {record: this.takeRecord(folder, path, file && file.record), version: this.version(place)};
                    change.add(file.record);
                }
                this.shown.set(place, file);
            }
        }
        before.forEach((file, place) => file === this.shown.get(place) || change.remove(file.record));
        return change;
    }

    /** Makes the files those of these records. */
    show(records) {
        const wanted = new Map([...records].sort(newestFirst).reverse().map(record => [placeOf(record), record]));
        for (const [place, {record}] of this.shown) {
            if (wanted.has(place) && wanted.get(place).stamp === record.stamp) continue;
            if (this.files.analyzePath(place).exists) this.files.unlink(place);
            this.shown.delete(place);
        }
        for (const [place, record] of wanted) {
            if (this.shown.has(place)) continue;
            this.files.mkdirTree(place.slice(0, place.lastIndexOf("/")));
            this.files.writeFile(place, record.bytes);
            this.files.utime(place, record.time, record.time);
            this.shown.set(place, {record, version: this.version(place)});
        }
    }
}
