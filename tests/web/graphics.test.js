// The renderer's programs and buffers under WebGL, against the same picture from this machine's OpenGL.
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import {test} from "node:test";
import {built, frames, native, newProfile, open, printed, serve} from "./harness.js";
import {decode, loseContext, picture, restoreContext, webglWarnings} from "./pictures.js";

function drawnNatively(t) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "graphics-"));
    t.after(() => fs.rmSync(folder, {recursive: true}));
    execFileSync(native("graphics_probe"), ["--headless", "--ticks=2", "--screenshot=last.png"], {cwd: folder});
    return fs.readFileSync(path.join(folder, "last.png"));
}

const distance = (a, b) => Math.max(...[0, 8, 16].map(shift => Math.abs((a >> shift & 255) - (b >> shift & 255))));

test("lights, shapes, mipmaps, masks and rich text look as on the desktop, also after a lost context", async t => {
    const tab = await open(await newProfile(t, {viewport: {width: 160, height: 90}}), await serve(t, built("graphics_probe")));
    await printed(tab, /^drawn/);
    const before = await picture(tab);
    const [seen, wanted] = await Promise.all([before, drawnNatively(t)].map(async png => (await decode(tab, png)).rows.flat()));
    assert.equal(seen.length, wanted.length);
    assert.ok(new Set(wanted).size > 500);
    // Two drivers round differently, and may not agree on a pixel whose centre is on an edge.
    const unlike = seen.filter((color, at) => distance(color, wanted[at]) > 6).length;
    t.diagnostic(`${unlike} pixels differ`);
    assert.ok(unlike <= 10, `${unlike} pixels differ`);

    await loseContext(tab);
    await restoreContext(tab);
    await frames(tab, 3);
    assert.ok(before.equals(await picture(tab)));
    assert.deepEqual([...tab.errors, ...webglWarnings(tab)], []);
});
