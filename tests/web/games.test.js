// Plays each game, downloads the run's recording, and has the game for this machine replay it. A replay checks the hash
// of every tick, and its trace shows what the input did.
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import {test} from "node:test";
import {built, frames, native, newProfile, open, phone, reaches, serve} from "./harness.js";

/**
 * `menu` starts the game. `act` is pressed once alone, and once while `walk` is held, whose finger goes from its first
 * point to its last. Points are in the game's pixels. `effects` are events that only this input causes.
 */
const games = {
    horde: {
        size: [384, 216], scene: "Play", actions: ["attack", "right", "attack"], effects: ["Swung"],
        keys: {menu: "Enter", walk: "KeyD", act: "Space"},
        touch: {menu: [79, 113], walk: [[48, 168], [74, 168]], act: [340, 172]},
    },
    caverns: {
        size: [320, 180], scene: "Cave", actions: ["jump", "right", "jump"], effects: ["JourneyBegan", "Jumped"],
        keys: {menu: "Enter", walk: "ArrowRight", act: "Space"},
        touch: {menu: [160, 95], walk: [[54, 160]], act: [297, 157]},
    },
    cliffs: {
        size: [320, 180], scene: "Play", actions: ["undo", "left", "undo"], effects: ["MoveEnded"],
        keys: {menu: "Space", walk: "ArrowLeft", act: "Backspace"},
        touch: {menu: [160, 90], walk: [[15, 144]], act: [296, 156]},
    },
};

/** Waits for enough ticks for a hero to land, or to take a step. A late frame has at least six. */
const moment = tab => tab.evaluate(async () => {
    let last = await new Promise(requestAnimationFrame);
    for (let ticks = 0; ticks < 24;) {
        const now = await new Promise(requestAnimationFrame);
        ticks += Math.min((now - last) * 0.06, 6);
        last = now;
    }
});

async function playByKeys(tab, {keys}) {
    await tab.keyboard.press(keys.menu);
    await moment(tab);
    await tab.keyboard.press(keys.act);
    await tab.keyboard.down(keys.walk);
    await moment(tab);
    await tab.keyboard.press(keys.act);
    await frames(tab, 3);
}

async function playByTouch(tab, {touch, size}) {
    // The game is in the middle of the canvas, enlarged by a whole number of real pixels.
    const {viewport: {width, height}, deviceScaleFactor: ratio} = phone;
    const scale = Math.floor(ratio * Math.min(width / size[0], height / size[1])) / ratio;
    const finger = (id, [x, y]) => ({id, x: width / 2 + (x - size[0] / 2) * scale, y: height / 2 + (y - size[1] / 2) * scale});
    const devtools = await tab.context().newCDPSession(tab);
    const send = (type, ...touchPoints) => devtools.send("Input.dispatchTouchEvent", {type, touchPoints});

    await send("touchStart", finger(0, touch.menu));
    await send("touchEnd");
    await moment(tab);
    await send("touchStart", finger(0, touch.act));
    await send("touchEnd");
    const thumb = finger(0, touch.walk[touch.walk.length - 1]);
    await send("touchStart", finger(0, touch.walk[0]));
    await send("touchMove", thumb);
    await moment(tab);
    await send("touchStart", thumb, finger(1, touch.act));
    await frames(tab, 3);
    await send("touchEnd");
}

/** The events of the run so far, as the game for this machine replays it. */
async function replayed(t, tab, name, labels = {menu: "Menu", download: "Download the recording"}) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "reprise-"));
    t.after(() => fs.rmSync(folder, {recursive: true}));
    const [recording, trace] = ["run.rec", "run.jsonl"].map(file => path.join(folder, file));
    await tab.getByLabel(labels.menu).click();
    const [download] = await Promise.all([tab.waitForEvent("download"), tab.getByText(labels.download).click()]);
    await download.saveAs(recording);
    await tab.close();
    execFileSync(native(name), ["--headless", "--replay", recording, "--trace", trace], {stdio: "pipe"});
    return fs.readFileSync(trace, "utf8").trim().split("\n").map(line => JSON.parse(line));
}

test("lantern speaks the link's language, and its recording replays exactly on this machine", async t => {
    const tab = await open(await newProfile(t, {viewport: {width: 384, height: 216}}), `${await serve(t, built("lantern"))}/?language=ar`);
    await reaches(tab, "running");
    await frames(tab, 3);
    for (const key of ["Enter", "Tab", "Enter", "Enter"]) {
        await tab.keyboard.press(key);
        await moment(tab);
    }
    const events = await replayed(t, tab, "lantern", {menu: "القائمة", download: "تنزيل التسجيل"});

    assert.deepEqual(tab.errors, []);
    assert.deepEqual(events.filter(({type}) => type === "SceneEntered").map(({fields}) => fields.scene).slice(0, 3), ["Title", "Shore", "Room"]);
});

for (const [name, game] of Object.entries(games)) {
    const ways = [["keys", playByKeys, {viewport: {width: 384, height: 216}}, []], ["touch", playByTouch, phone, ["touch"]]];
    for (const [way, play, screen, devices] of ways) {
        test(`${name} is played by ${way}, and its recording replays exactly on this machine`, async t => {
            const tab = await open(await newProfile(t, screen), await serve(t, built(name)));
            await reaches(tab, "running");
            await frames(tab, 3);
            await play(tab, game);
            const events = await replayed(t, tab, name);
            const fieldsOf = type => events.filter(event => event.type === type).map(event => event.fields);

            assert.deepEqual(tab.errors, []);
            assert.equal(fieldsOf("SceneEntered")[1].scene, game.scene);
            const pressed = fieldsOf("ActionPressed").map(({action}) => action);
            assert.deepEqual(pressed.filter(action => action !== "confirm" && action !== "click"), game.actions);
            for (const effect of game.effects) assert.ok(fieldsOf(effect).length > 0, `no ${effect}`);
            assert.deepEqual(fieldsOf("DeviceUsed").map(({device}) => device).slice(0, 1), devices);
        });
    }
}
