import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import {test} from "node:test";
import {built, native, newProfile, open, printed, serve} from "./harness.js";

test("a headless run in the browser ends on the hash that it has on this machine", async t => {
    const tab = await open(await newProfile(t), `${await serve(t, built("horde"))}/?headless&monkey&seed=5&ticks=900`);
    const expected = execFileSync(native("horde"), ["--headless", "--monkey", "--seed", "5", "--ticks", "900"]);
    assert.equal(await printed(tab, /^tick=/), expected.toString().trim());
    assert.deepEqual(tab.errors, []);
});
