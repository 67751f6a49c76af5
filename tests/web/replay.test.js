import assert from "node:assert/strict";
import {spawnSync} from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import {test} from "node:test";
import {built, frames, native, newProfile, open, printed, serve} from "./harness.js";

const small = {viewport: {width: 500, height: 200}};
const probe = [process.execPath, "cmake/ship/web/node.mjs", "build/web/bin/display_probe.js", "--assets", "tests/web/probes/display"];

/** Runs a game headless. Gives its recording, and its last line. */
function record(t, [program, ...command], flags, variables = {}) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "replay-"));
    t.after(() => fs.rmSync(folder, {recursive: true}));
    const file = path.join(folder, "run.rec");
    const run = spawnSync(program, [...command, "--headless", "--record", file, ...flags.split(" ")],
                          {env: {...process.env, ...variables}, encoding: "utf8"});
    assert.ok(fs.existsSync(file), run.stderr);
    return {bytes: fs.readFileSync(file), end: run.stdout.trim()};
}

async function play(t, name, recording, options = small) {
    const origin = await serve(t, built(name), {"/run.rec": recording.bytes});
    const tab = await open(await newProfile(t, options), `${origin}/?replay=run.rec`);
    await tab.waitForSelector(".reprise-replay");
    return tab;
}

const shownTick = async tab => Number((await tab.textContent(".reprise-replay-tick")).split(" ")[1]);
const isAt = (tab, tick) => tab.waitForSelector(`.reprise-replay-tick:text-is("tick ${tick}")`, {state: "attached"});
const isPaused = tab => tab.waitForSelector("[aria-label=Play]");
const errorsOf = tab => tab.textContent(".reprise-replay-errors");

async function press(tab, ...keys) {
    for (const key of keys) await tab.keyboard.press(key);
}

test("a recording from this machine ends on its hash, waits there, and can be sought again", async t => {
    const recording = record(t, [native("horde")], "--monkey --seed 5 --ticks 900");
    const tab = await play(t, "horde", recording);
    await press(tab, "End");
    assert.equal(await printed(tab, /^tick=/), recording.end);
    await tab.getByText("The replay matches the recording.").waitFor();
    await isPaused(tab);
    await press(tab, "ArrowLeft", ",");
    await isAt(tab, 599);
    await press(tab, "End");
    await isAt(tab, 900);
    assert.equal(await errorsOf(tab), "");
    assert.equal(await tab.getAttribute("#game", "data-state"), "running");
    assert.deepEqual(tab.errors, []);
});

for (const name of ["player_probe", "display_probe"]) {
    test(`${name}: the bar lies under the game, and pauses, seeks and takes over by mouse and keys`, async t => {
        const tab = await play(t, name, record(t, probe, "--ticks 60000"));
        const game = await tab.locator("#canvas").boundingBox(), bar = await tab.locator(".reprise-replay").boundingBox();
        assert.deepEqual([game.y, game.height, bar.y + bar.height], [0, bar.y, 200]);

        await tab.click("[aria-label=Pause]");
        await isPaused(tab);
        const paused = await shownTick(tab);
        await frames(tab, 10);
        assert.equal(await shownTick(tab), paused);

        await tab.click("input[type=range]");
        await tab.waitForFunction(() => Math.abs(document.querySelector("input[type=range]").value - 30000) < 1000);
        await isAt(tab, await tab.inputValue("input[type=range]"));
        await press(tab, "Home", "ArrowRight", ".");
        await printed(tab, /^drawn 301 /);
        await press(tab, "Enter", " ");
        await printed(tab, /^drawn 3(0[2-9]|[1-9]\d) presses 0/);

        await press(tab, " ", "Home", "ArrowRight");
        tab.lines.splice(0);
        await tab.getByText("Take over").focus();
        await press(tab, "Enter");
        await tab.waitForSelector(".reprise-replay", {state: "detached"});
        assert.equal((await tab.locator("#canvas").boundingBox()).height, 200);
        await press(tab, "Enter");
        await printed(tab, /^drawn \d+ presses 1/);
        assert.deepEqual(tab.errors, []);
    });
}

test("the bar works by touch, a replay that has ended plays again, and its end can be taken over", async t => {
    const phone = {viewport: {width: 320, height: 400}, hasTouch: true, isMobile: true};
    const tab = await play(t, "player_probe", record(t, probe, "--ticks 40"), phone);
    await isAt(tab, 40);
    tab.lines.splice(0);
    await tab.tap("[aria-label=Play]");
    await printed(tab, /^drawn 0 /);
    await printed(tab, /^drawn 40 /);
    await isPaused(tab);
    await tab.tap("input[type=range]");
    await isAt(tab, 20);
    await press(tab, "End");
    await tab.getByText("Take over").tap();
    await printed(tab, /^drawn ([5-9]\d|\d\d\d+) /);
    assert.deepEqual(tab.errors, []);
});

test("a long seek is spread over frames, and another can cut it short", async t => {
    const tab = await play(t, "player_probe", record(t, probe, "--ticks 1000 --work 100000"));
    const stops = await tab.evaluate(() => {
        const {page} = document.getElementById("game");
        const after = (key, count) => {
            page.canvas.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
            while (count-- > 0) page.runFrame();
            return page.replayBar.status.tick;
        };
        return [after(",", 2), after("Home", 2), after("End", 2), after("Home", 2)];
    });
    assert.ok(stops[2] > 0 && stops[2] < 1000, `one frame went to tick ${stops[2]}`);
    assert.deepEqual([stops[1], stops[3]], [0, 0]);
});

test("the bar says where a replay diverges", async t => {
    const tab = await play(t, "player_probe", record(t, probe, "--ticks 50", {PROBE_LEAK: "1"}));
    await isAt(tab, 50);
    assert.equal(await errorsOf(tab), "run.rec: the replay diverges at tick 30");
    assert.equal(await tab.getByText("matches the recording").count(), 0);
});

test("a recording that ends in a rule's error shows it as text, and can still be sought", async t => {
    const tab = await play(t, "player_probe", record(t, probe, "--ticks 50 --fail-at 20"));
    assert.match(await tab.textContent(".reprise-replay-warnings"), /cut short.*cannot be checked/);
    await tab.waitForSelector(".reprise-replay-errors:not(:empty)");
    assert.match(await errorsOf(tab), /^Tick 20 failed: .*the <b>rule<\/b> broke/s);
    await isAt(tab, 20);
    await press(tab, "Home");
    await isAt(tab, 0);
    await press(tab, " ");
    await isAt(tab, 20);
    await isPaused(tab);
    assert.equal(await tab.getAttribute("#game", "data-state"), "running");
});

test("so does one that ends in an error of a draw callback", async t => {
    const tab = await play(t, "player_probe", record(t, probe, "--ticks 20 --fail-drawing-at 20"));
    await tab.getByText(/cannot be drawn: .*the picture broke/).waitFor();
    await press(tab, ",");
    await isAt(tab, 19);
    await tab.waitForSelector(".reprise-replay-errors:empty", {state: "attached"});
});
