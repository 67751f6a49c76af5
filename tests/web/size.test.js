// The player's build of the starter, which is linked with other flags and fewer readers than a developer's.
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import {test} from "node:test";
import {frames, native, newProfile, open, printed, reaches, serve, shipped} from "./harness.js";

const folder = shipped("starter");

test("all the files of the shipped starter are at most 1.0 MB, gzipped", t => {
    const files = fs.readdirSync(folder, {recursive: true}).filter(name => fs.statSync(path.join(folder, name)).isFile());
    assert.ok(files.includes("starter.wasm"));
    const sizeOf = name => execFileSync("gzip", ["-9nc", path.join(folder, name)], {maxBuffer: Infinity}).length;
    const sizes = files.map(name => [sizeOf(name), name]);
    const total = sizes.reduce((sum, [size]) => sum + size, 0);
    t.diagnostic(`${total} bytes`);
    assert.ok(total <= 1000000, `they are ${total} bytes:\n${sizes.map(row => row.join(" ")).join("\n")}`);
});

test("the shipped starter ends on the hash that it has on this machine", async t => {
    const tab = await open(await newProfile(t), `${await serve(t, folder)}/?headless&monkey&seed=5&ticks=2000`);
    const expected = execFileSync(native("starter"), ["--headless", "--monkey", "--seed", "5", "--ticks", "2000"]);
    assert.equal(await printed(tab, /^tick=/), expected.toString().trim());
    assert.deepEqual(tab.errors, []);
});

test("a key moves the hero of the shipped starter", async t => {
    const tab = await open(await newProfile(t), await serve(t, folder));
    await reaches(tab, "running");
    await frames(tab, 3);
    const picture = () => tab.screenshot({clip: {x: 200, y: 150, width: 80, height: 60}});
    const before = await picture();
    await frames(tab, 3);
    assert.ok(before.equals(await picture()), "the picture changed by itself");
    await tab.keyboard.down("ArrowLeft");
    for (let tries = 0; before.equals(await picture()); ++tries) assert.ok(tries < 100, "the hero stands still");
    assert.deepEqual(tab.errors, []);
});
