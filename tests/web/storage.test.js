import assert from "node:assert/strict";
import {spawnSync} from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import {test} from "node:test";
import {built, frames, native, newProfile, open, printed, reaches, serve} from "./harness.js";

const small = {viewport: {width: 400, height: 240}};
/** An empty database already counts as 74 kB, and at times as more. */
const quotaSize = 300000;

/** A profile, and a function that opens the game in a tab of it. */
async function visitor(t, game = "storage_probe") {
    const profile = await newProfile(t, small);
    const origin = await serve(t, built(game), {"/blank.html": ""});
    const visit = async (query = "") => {
        const tab = await open(profile, `${origin}/${query}`);
        await reaches(tab, "running");
        return tab;
    };
    return {profile, origin, visit};
}

/** Gives the probe its commands, and waits for a line if there is a pattern. */
async function tell(tab, commands, pattern) {
    await tab.evaluate(text => document.getElementById("game").page.program.FS.writeFile("/tmp/command", text), commands);
    return pattern && printed(tab, pattern);
}

const state = tab => tell(tab, "show -", /^coins=/);
const slots = tab => tell(tab, "list -", /^slots:/);
const save = (tab, slot, coins) => tell(tab, `set ${coins} save ${slot}`, /^saved|^not saved/);
const notice = (tab, pattern) => tab.locator(".reprise-notices p", {hasText: pattern}).waitFor();

async function coinsIn(tab, slot) {
    assert.equal(await tell(tab, `load ${slot}`, /^loaded|^not loaded/), `loaded ${slot}`);
    return Number(/coins=(\d+)/.exec(await state(tab))[1]);
}

/** Does `action`, and waits until the page has loaded again and runs. */
async function restarted(tab, action) {
    await Promise.all([tab.waitForEvent("load"), action()]);
    await reaches(tab, "running");
}

/** Calls `work` with the database's object store of this name, and gives the result of its request. */
const inDatabase = (tab, name, work) => tab.evaluate(`new Promise(done => {
    indexedDB.open("reprise").onsuccess = ({target: {result: database}}) => {
        const transaction = database.transaction("${name}", "readwrite");
        const request = (${work})(transaction.objectStore("${name}"));
        transaction.oncomplete = () => done(request && request.result);
        database.close();
    };
})`);

async function storedFiles(tab) {
    const records = await inDatabase(tab, "files", store => store.getAll());
    return records.map(record => `${record.folder}/${record.path}`).sort();
}

/** Keeps every other transaction waiting until `window.locked` is false. */
const lockDatabase = tab => tab.evaluate(() => new Promise(locked => {
    window.locked = true;
    indexedDB.open("reprise").onsuccess = ({target}) => {
        const store = target.result.transaction("files", "readwrite").objectStore("files");
        const hold = () => {
            locked();
            if (window.locked) store.count().onsuccess = hold;
        };
        store.count().onsuccess = hold;
    };
}));

const abortNextWrite = tab => tab.evaluate(() => {
    const {commit} = IDBTransaction.prototype;
    IDBTransaction.prototype.commit = function () {
        IDBTransaction.prototype.commit = commit;
        this.abort();
    };
});

/** Has the game change a stored value, and write it at once. */
async function write(tab, commands) {
    await tell(tab, `${commands} show -`, /^coins=/);
    await tab.evaluate(() => document.getElementById("game").page.transfers.storeValues());
}

/** Waits until the tab has read what is stored, and has nothing left to write. */
const settled = tab => tab.evaluate(async () => {
    const {storage} = document.getElementById("game").page;
    do {
        await storage.flush();
        await storage.pull();
    } while (!storage.unsent.empty || storage.sending.size > 0);
});

/** A headless tab is never hidden. After this the game acts as if it were, and runs no tick in a frame. */
const hide = tab => tab.evaluate(() => {
    Object.defineProperty(document, "hidden", {value: true});
    document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
});

async function choose(tab, ...labels) {
    await tab.getByRole("button", {name: "Menu"}).click();
    for (const name of labels) await tab.getByRole("button", {name}).click();
}

async function downloaded(tab, ...labels) {
    const [file] = await Promise.all([tab.waitForEvent("download"), choose(tab, ...labels)]);
    return {name: file.suggestedFilename(), bytes: fs.readFileSync(await file.path())};
}

/** `bytes` may be a number of zeros. */
const drop = (tab, name, bytes) => tab.evaluate(([fileName, content]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(content)], fileName));
    document.getElementById("canvas").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}, [name, typeof bytes === "number" ? bytes : [...bytes]]);

const agree = (tab, name) => restarted(tab, () => tab.getByRole("button", {name}).click());

function scratchFolder(t) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "reprise-"));
    t.after(() => fs.rmSync(folder, {recursive: true}));
    return folder;
}

function nativeHorde(folder, ...flags) {
    const run = spawnSync(native("horde"), ["--headless", ...flags], {cwd: folder, encoding: "utf8"});
    assert.equal(run.status, 0, run.stderr);
    return run;
}

test("saves and settings last through a reload, a closed tab and the game's end, and a link cannot touch them", async t => {
    const {visit} = await visitor(t);
    const tab = await visit();
    await tell(tab, "volume 1 best 7");
    await tab.waitForFunction(() => document.getElementById("game").page.storage.records.size === 2);
    assert.deepEqual(await storedFiles(tab), ["probe/settings.json", "probe/stored/Record.json"]);
    assert.equal(await save(tab, "one", 3), "saved one after 1");
    await restarted(tab, () => tab.reload());
    assert.equal(await state(tab), "coins=0 best=7 other=0 volume=1");
    assert.equal(await coinsIn(tab, "one"), 3);

    await tell(tab, "ballast 150000 set 4 save one", /^saved one/);
    await tab.close();
    const second = await visit();
    assert.equal(await coinsIn(second, "one"), 4);

    // In the one tick that a closing tab runs, the game saves and raises its best.
    await tell(second, "ballast 0 set 5 unfocused - show -", /^coins=/);
    await Promise.all([second.waitForEvent("close"), second.close({runBeforeUnload: true})]);
    const third = await visit();
    assert.match(await state(third), /best=8/);
    assert.equal(await coinsIn(third, "unfocused"), 5);
    await tell(third, "best 9 quit -");
    await reaches(third, "ended");
    const stored = await inDatabase(third, "files", store => store.getAllKeys());
    assert.ok((await storedFiles(third)).includes("probe/saves/last.save"));
    assert.deepEqual(third.errors, []);

    const linked = await visit("?seed=5");
    assert.equal(await state(linked), "coins=0 best=0 other=0 volume=4");
    assert.equal(await slots(linked), "slots:");
    await tell(linked, "best 1 delete last", /^deleted/);
    assert.equal(await save(linked, "one", 6), "not saved: one.save: a run from a link is not saved");
    assert.equal(await coinsIn(linked, "one"), 6);
    await tell(linked, "quit -");
    await reaches(linked, "ended");
    assert.deepEqual(await inDatabase(third, "files", store => store.getAllKeys()), stored);
});

test("the tick after a save waits for the storage, and hears SaveFailed if that aborts or never answers", async t => {
    const tab = await (await visitor(t)).visit();
    await lockDatabase(tab);
    await tell(tab, "set 1 save one");
    await tab.waitForFunction(() => document.getElementById("game").page.storage.busy);
    await frames(tab, 5);
    assert.deepEqual(tab.lines.filter(line => /saved/.test(line)), []);
    await tab.evaluate(() => { window.locked = false; });
    await printed(tab, /^saved one after 1$/);

    await abortNextWrite(tab);
    assert.match(await save(tab, "one", 2), /^not saved: one.save: the browser's storage has failed/);
    await notice(tab, /Progress cannot be kept/);
    assert.deepEqual(await storedFiles(tab), ["probe/saves/one.save"]);
    // The failed version has left nothing that looks like another copy's.
    assert.equal(await save(tab, "one", 3), "saved one after 1");
    assert.deepEqual(await storedFiles(tab), ["probe/saves/one.previous.save", "probe/saves/one.save"]);

    // A stored value is tried again.
    await abortNextWrite(tab);
    await tell(tab, "best 1");
    await tab.waitForFunction(() => !document.getElementById("game").page.storage.unsent.empty);
    await tell(tab, "volume 1");
    await tab.waitForFunction(() => document.getElementById("game").page.storage.records.size === 4);

    await lockDatabase(tab);
    await tab.evaluate(() => {
        const interval = window.setInterval;
        window.setInterval = call => {
            window.setInterval = interval;
            return interval(call, 1);
        };
    });
    assert.equal(await save(tab, "two", 4), "not saved: two.save: the browser's storage does not answer");
    assert.equal(await save(tab, "three", 4), "not saved: three.save: the browser's storage does not answer");
    await tab.evaluate(() => { window.locked = false; });
    await tab.waitForFunction(() => !document.getElementById("game").page.storage.database.stall);
    assert.equal(await save(tab, "two", 5), "saved two after 1");
    assert.deepEqual(tab.errors, []);
});

test("where storage is denied, the game goes on, the page says so once, and the save can be downloaded", async t => {
    const {profile, visit} = await visitor(t);
    await profile.addInitScript(() => {
        Object.defineProperty(window, "indexedDB", {get() { throw new DOMException("denied", "SecurityError"); }});
        window.notices = [];
        new MutationObserver(changes => changes.forEach(({target, addedNodes}) => {
            if (target.className === "reprise-notices") addedNodes.forEach(node => window.notices.push(node.textContent));
        })).observe(document, {childList: true, subtree: true});
    });
    const tab = await visit();
    assert.equal(await save(tab, "one", 1), "not saved: one.save: the browser allows this page no storage");
    assert.match(await tell(tab, "best 2 set 2 save one", /saved/), /^not saved/);
    const notices = await tab.evaluate(() => window.notices);
    assert.equal(notices.filter(text => /allows this page no storage/.test(text)).length, 1);

    const {name, bytes} = await downloaded(tab, "Download a save", /^one.save.*not stored/);
    await drop(tab, name, bytes);
    await agree(tab, "Go on from it");
    assert.match(await state(tab), /^coins=2 /);
    assert.deepEqual(tab.errors, []);
});

test("where storage is full, the old save stays, and what fits is still stored", async t => {
    const {profile, origin, visit} = await visitor(t);
    const devtools = await profile.newCDPSession(await open(profile, `${origin}/blank.html`));
    await devtools.send("Storage.overrideQuotaForOrigin", {origin, quotaSize});
    const tab = await visit();
    assert.equal(await save(tab, "one", 1), "saved one after 1");
    assert.equal(await tell(tab, "ballast 50000 set 2 save one", /^saved|^not saved/), "not saved: one.save: the browser's storage is full");
    await notice(tab, /storage is full/);
    assert.deepEqual(await storedFiles(tab), ["probe/saves/one.save"]);

    await tell(tab, "best 4");
    await tab.waitForFunction(() => document.getElementById("game").page.storage.records.size === 2);
    await restarted(tab, () => tab.reload());
    assert.equal(await coinsIn(tab, "one"), 1);
    assert.match(await state(tab), /best=4/);
});

test("two tabs see each other's saves, and keep what they overwrite", async t => {
    const {visit} = await visitor(t);
    const [first, second] = [await visit(), await visit()];
    await tell(first, "best 1");
    await first.waitForFunction(() => document.getElementById("game").page.storage.records.size === 1);
    await save(first, "one", 1);
    assert.equal(await slots(second), "slots: one");
    await write(second, "other 2");
    await save(second, "one", 2);
    assert.equal(await slots(first), "slots: one one.backup-1");
    assert.equal(await coinsIn(first, "one.backup-1"), 1);

    // Each writes before it can hear of the other's write.
    await lockDatabase(first);
    for (const [tab, coins] of [[first, 3], [second, 4]]) {
        await tell(tab, `set ${coins} save two`);
        await tab.waitForFunction(() => document.getElementById("game").page.storage.busy);
    }
    await first.evaluate(() => { window.locked = false; });
    await Promise.all([printed(first, /^saved two/), printed(second, /^saved two/)]);
    await second.close();
    await restarted(first, () => first.reload());
    assert.equal(await state(first), "coins=0 best=1 other=2 volume=4");
    assert.equal(await slots(first), "slots: one two one.backup-1 two.backup-1");
    assert.deepEqual([await coinsIn(first, "two"), await coinsIn(first, "two.backup-1")], [4, 3]);
    assert.deepEqual(first.errors, []);
});

test("two tabs that change different fields at the same moment keep both, and few backups", async t => {
    const {visit} = await visitor(t);
    const [first, second] = [await visit(), await visit()];
    const collide = async (...writes) => {
        await lockDatabase(first);
        for (const [tab, commands] of writes) await write(tab, commands);
        await first.evaluate(() => { window.locked = false; });
        for (const tab of [first, second, first]) await settled(tab);
    };
    // There is no file yet, and the change that must last is not in its tab's last write.
    await collide([first, "best 7"], [first, "other 1"], [second, "other 2"], [second, "other 3"]);
    const third = await visit();
    assert.equal(await state(third), "coins=0 best=7 other=3 volume=4");
    await third.close();

    const counts = [];
    for (let round = 0; round < 6; ++round) {
        await collide([first, `other ${10 + round}`], [second, `other ${20 + round}`]);
        counts.push((await storedFiles(first)).length);
    }
    assert.equal(counts[5], counts[3], `${counts}`);

    await collide([first, "best 8"], [second, "other 4"]);
    await second.close();
    await restarted(first, () => first.reload());
    assert.equal(await state(first), "coins=0 best=8 other=4 volume=4");
    const records = await inDatabase(first, "files", store => store.getAll());
    const {bytes} = records.find(record => record.path === "stored/Record.json");
    assert.match(Buffer.from(bytes).toString(), /18446744073709551614/);
    assert.deepEqual(first.errors, []);
});

test("a stored value that does not fit holds up no save and no setting", async t => {
    const {profile, origin, visit} = await visitor(t);
    const devtools = await profile.newCDPSession(await open(profile, `${origin}/blank.html`));
    await devtools.send("Storage.overrideQuotaForOrigin", {origin, quotaSize});
    const tab = await visit();
    await write(tab, "hoard 600000");
    await notice(tab, /storage is full/);
    await tab.evaluate(() => document.getElementById("game").page.storage.flush());
    // The save is queued behind another try of the value.
    await lockDatabase(tab);
    await write(tab, "volume 1");
    await tell(tab, "save one");
    await tab.waitForFunction(() => document.getElementById("game").page.storage.busy);
    await tab.evaluate(() => { window.locked = false; });
    assert.equal(await printed(tab, /^saved|^not saved/), "saved one after 1");
    assert.deepEqual(await storedFiles(tab), ["probe/saves/one.save", "probe/settings.json"]);
});

test("a tab that hides during a question saves", async t => {
    const tab = await (await visitor(t)).visit();
    await tell(tab, "unfocused - show -", /^coins=/);
    await choose(tab, "Download a save");
    await tab.getByRole("button", {name: "Cancel"}).waitFor();
    await hide(tab);
    assert.ok((await storedFiles(tab)).includes("probe/saves/unfocused.save"));
});

test("a tab that hides while a save is being stored saves after it", async t => {
    const tab = await (await visitor(t)).visit();
    await lockDatabase(tab);
    await tell(tab, "unfocused - save one");
    await tab.waitForFunction(() => document.getElementById("game").page.storage.busy);
    await hide(tab);
    await tab.evaluate(() => { window.locked = false; });
    await tab.waitForFunction(() => !document.getElementById("game").page.storage.busy);
    assert.deepEqual(await storedFiles(tab), ["probe/saves/one.save", "probe/saves/unfocused.save", "probe/stored/Record.json"]);
});

test("a game that gains an id and a new program name inherits the folder of its title, once", async t => {
    const tab = await (await visitor(t)).visit();
    await save(tab, "one", 1);
    await inDatabase(tab, "files", store => {
        store.getAll().onsuccess = ({target}) => {
            store.clear();
            target.result.forEach(record => store.put({...record, folder: "Old probe"}));
        };
    });
    await inDatabase(tab, "programs", store => store.clear());
    let loads = 0;
    await Promise.all([tab.waitForEvent("load", () => ++loads === 2), tab.evaluate(() => location.reload())]);
    await reaches(tab, "running");
    assert.equal(await coinsIn(tab, "one"), 1);
    await tell(tab, "delete one", /^deleted/);
    await restarted(tab, () => tab.reload());
    assert.equal(await slots(tab), "slots:");
    assert.deepEqual(await storedFiles(tab), ["Old probe/saves/one.save", "probe/inherited"]);
});

test("an opened save becomes its slot and destroys none, and a bad file costs nothing", async t => {
    const tab = await (await visitor(t)).visit();
    await save(tab, "one", 1);
    const {name, bytes} = await downloaded(tab, "Download a save", /^one.save/);
    assert.equal(name, "one.save");
    await save(tab, "one", 2);
    await save(tab, "two", 3);

    const folder = scratchFolder(t);
    nativeHorde(folder, "--ticks", "2", "--save", "horde.save", "--record", "horde.rec");
    const bad = {
        "horde.save": [fs.readFileSync(path.join(folder, "horde.save")), /of (another|the) game/],
        "horde.rec": [fs.readFileSync(path.join(folder, "horde.rec")), /of the game "Horde"/],
        "cut.save": [bytes.subarray(0, -9), /^cut.save: .*(damaged|cut short)/],
        "<b>.txt": [Buffer.from("hello"), /^<b>.txt: it is neither/],
        "huge.rec": [65 << 20, /larger than the limit/],
    };
    for (const [file, [content, message]] of Object.entries(bad)) {
        await drop(tab, file, content);
        await tab.locator(".reprise-notices p", {hasText: file}).waitFor();
        assert.match(await tab.locator(".reprise-notices p").last().textContent(), message);
    }
    await drop(tab, name, bytes);
    await tab.getByRole("button", {name: "Cancel"}).click();
    assert.match(await state(tab), /^coins=3 /);

    const [picker] = await Promise.all([tab.waitForEvent("filechooser"), choose(tab, "Open a save or a recording")]);
    await picker.setFiles({name: "one (1).save", mimeType: "application/octet-stream", buffer: bytes});
    await agree(tab, "Go on from it");
    assert.match(await state(tab), /^coins=1 /);
    await save(tab, "two", 4);
    await restarted(tab, () => tab.reload());
    assert.equal(await slots(tab), "slots: one two one.backup-1 two.backup-1");
    const coins = [];
    for (const slot of ["one", "one.backup-1", "two", "two.backup-1"]) coins.push(await coinsIn(tab, slot));
    assert.deepEqual(coins, [1, 2, 4, 3]);
    assert.deepEqual(tab.errors, []);
});

test("after a trap, the recording plays up to it again, and does not touch the saves", async t => {
    const tab = await (await visitor(t)).visit();
    await save(tab, "one", 1);
    const stored = await inDatabase(tab, "files", store => store.getAllKeys());
    await tell(tab, "trap -");
    await reaches(tab, "failed");
    const {name, bytes} = await downloaded(tab, "Download the recording");
    await drop(tab, name, bytes);
    await Promise.all([tab.waitForEvent("load"), tab.getByRole("button", {name: "Play it"}).click()]);
    await printed(tab, /opened.rec: it is cut short/);
    await reaches(tab, "failed");
    assert.deepEqual(await inDatabase(tab, "files", store => store.getAllKeys()), stored);
});

test("saves and recordings go from this machine to the page, and back", async t => {
    const folder = scratchFolder(t);
    const keep = ({name, bytes}) => fs.writeFileSync(path.join(folder, name), bytes);
    const tickOf = run => Number(/tick=(\d+)/.exec(run.stdout)[1]);
    nativeHorde(folder, "--monkey", "--seed", "5", "--ticks", "300", "--save", "native.save");
    const tab = await (await visitor(t, "horde")).visit();
    await drop(tab, "native.save", fs.readFileSync(path.join(folder, "native.save")));
    await agree(tab, "Go on from it");
    await tab.keyboard.press("F5");
    await tab.waitForFunction(() => document.getElementById("game").page.storage.saves().length > 0);

    keep(await downloaded(tab, "Download a save", /^quick.save/));
    keep(await downloaded(tab, "Download a save", "The game as it is now"));
    keep(await downloaded(tab, "Download the recording"));
    assert.deepEqual(tab.errors, []);
    await tab.close();

    const replay = nativeHorde(folder, "--replay", "horde.rec");
    assert.doesNotMatch(replay.stderr, /cut short|diverges/);
    assert.ok(tickOf(replay) > 300);
    // A save goes on as the recording does, for no key was pressed since.
    for (const file of ["quick.save", "horde.save"]) {
        const loaded = nativeHorde(folder, "--load", file, "--seed", "5", "--ticks", `${tickOf(replay)}`);
        assert.equal(loaded.stderr, "");
        if (file === "horde.save") assert.equal(loaded.stdout, replay.stdout);
    }
});
