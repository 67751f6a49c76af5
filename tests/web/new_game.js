// tests/ship/web_new.sh runs this on the FOLDER that it has unpacked.
import assert from "node:assert/strict";
import fs from "node:fs";
import {test} from "node:test";
import {messageOf, newProfile, open, serve} from "./harness.js";

test("a new game's hero takes a coin", async t => {
    const origin = await serve(t, process.env.FOLDER, {"/walk.txt": "0 press right\n"});
    const tab = await open(await newProfile(t), `${origin}/?script=walk.txt&ticks=50&trace`);
    await messageOf(tab, "ended");
    const [trace] = await Promise.all([tab.waitForEvent("download"), tab.click("a[download]")]);
    assert.match(fs.readFileSync(await trace.path(), "utf8"), /CoinTaken.*"game\.cpp:/);
    assert.deepEqual(tab.errors, []);
});
