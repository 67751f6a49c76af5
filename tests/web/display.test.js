import assert from "node:assert/strict";
import fs from "node:fs";
import {test} from "node:test";
import {built, frames, newProfile, open, printed, reaches, serve} from "./harness.js";
import {decode, loseContext, picture, restoreContext, stretches, webglWarnings} from "./pictures.js";

const small = {viewport: {width: 320, height: 180}};

/** Opens the probe, and waits for its first frame. */
async function start(t, {query = "", options = small, script = null, name = "display_probe"} = {}) {
    const profile = await newProfile(t, options);
    if (script) await profile.addInitScript(script);
    const all = {lines: []};
    profile.on("console", message => all.lines.push(message.text()));
    const tab = await open(profile, `${await serve(t, built(name))}/${query}`);
    tab.expectNoComplaint = () => assert.deepEqual([...tab.errors, ...webglWarnings(all)], []);
    await printed(tab, /^drawn/);
    return tab;
}

const tickOf = line => Number(line.split(" ")[1]);
const hasSize = (tab, ...size) => tab.waitForFunction(([width, height]) => {
    const canvas = document.getElementById("canvas");
    return Math.abs(canvas.width - width) < 1 && Math.abs(canvas.height - height) < 1;
}, size);

async function nextDrawn(tab) {
    await frames(tab, 1);
    tab.lines.splice(0);
    return printed(tab, /^drawn/);
}

/** A headless tab is never hidden. This acts as one that is: it gets no frames, while a minute passes. */
function allowHiding() {
    const {requestAnimationFrame} = window, now = performance.now.bind(performance);
    let hidden = false, held = [], away = 0;
    Object.defineProperty(document, "hidden", {get: () => hidden});
    performance.now = () => now() + away;
    window.requestAnimationFrame = call => requestAnimationFrame(time => (hidden ? held.push(call) : call(time)));
    window.setHidden = wanted => {
        hidden = wanted;
        if (!hidden) away += 60000;
        document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
        if (!hidden) held.splice(0).forEach(window.requestAnimationFrame);
    };
}

test("game pixels are even at any pixel ratio, and after a phone is turned", async t => {
    for (const ratio of [1.5, 2.625]) {
        const tab = await start(t, {options: {viewport: {width: 200, height: 120}, deviceScaleFactor: ratio}});
        for (const [width, height] of [[200, 120], [120, 200]]) {
            await tab.setViewportSize({width, height});
            await hasSize(tab, width * ratio, height * ratio);
            const {rows: [row]} = await decode(tab, await picture(tab), [Math.floor(height * ratio / 2)]);
            const scale = Math.floor(Math.min(width / 64, height / 36) * ratio);
            assert.deepEqual(stretches(row).slice(1, -1), Array(64).fill(scale));
        }
        tab.expectNoComplaint();
        await tab.close();
    }
});

test("a game in a frame of no size is no error, and fits the frame once that has one", async t => {
    const game = await serve(t, built("display_probe"));
    const outer = `<link rel="icon" href="data:,"><iframe src="${game}/" width="0" height="0" style="border: 0"></iframe>`;
    const tab = await open(await newProfile(t, small), `${await serve(t, "", {"/index.html": outer})}/`);
    const frame = tab.frames()[1];
    await reaches(frame, "running");
    await frame.evaluate(() => document.getElementById("game").page.runFrame());
    await tab.evaluate(() => Object.assign(document.querySelector("iframe"), {width: 150, height: 90}) && null);
    await hasSize(frame, 150, 90);
    await printed(tab, /^drawn/);
    // The frame is of another origin, and has no permission for full screen.
    assert.equal(await frame.getByText("Full screen").count(), 0);
    await frame.click("#canvas");
    await tab.keyboard.press("Alt+Enter");
    await nextDrawn(tab);
    assert.deepEqual(tab.errors, []);
});

test("the tab has the game's title and icon", async t => {
    const tab = await start(t);
    await tab.keyboard.press("Enter");
    await tab.waitForFunction(() => document.title === "<b>1</b> é");
    const [, base64] = (await tab.getAttribute("link[rel=icon]", "href")).split("data:image/png;base64,");
    const icon = await decode(tab, Buffer.from(base64, "base64"));
    const source = await decode(tab, fs.readFileSync("tests/web/probes/display/lantern.png"));
    assert.deepEqual(new Set(icon.rows.flat()), new Set(source.rows.flat()));
});

test("full screen by the game's setting waits for a gesture, and the setting follows the menu and the keys", async t => {
    const script = () => document.addEventListener("fullscreenchange", () => console.log(`fills ${!!document.fullscreenElement}`));
    // Until the key, nothing here asks the page a question, which would count as a gesture.
    const tab = await start(t, {query: "?full-screen", script});
    await printed(tab, /full_screen 1/);
    for (let i = 0; i < 3; ++i) assert.match(await printed(tab, /^drawn|^fills/), /^drawn/);
    await tab.keyboard.press("x");
    await printed(tab, /fills true/);

    const toggles = [
        // As the browser does for Escape.
        () => tab.evaluate(() => document.exitFullscreen()),
        () => tab.keyboard.press("Alt+Enter"),
        () => tab.keyboard.press("F11"),
        () => tab.click("[aria-label=Menu]").then(() => tab.getByText("Full screen").click()),
    ];
    let fills = true;
    for (const toggle of toggles) {
        await nextDrawn(tab);
        await toggle();
        fills = !fills;
        await printed(tab, new RegExp(`fills ${fills}`));
        await printed(tab, new RegExp(`presses 0 full_screen ${Number(fills)}`));
    }
    tab.expectNoComplaint();
});

test("a hidden tab runs one tick in which it hears so, and comes back where it was", async t => {
    const tab = await start(t, {script: allowHiding});
    // After a press the probe no longer saves, which would hold its ticks back too.
    await tab.keyboard.press("Enter");
    const pressed = await printed(tab, /presses 1/);
    await tab.evaluate(() => {
        const {page} = document.getElementById("game");
        window.setHidden(true);
        console.log("hidden");
        window.setHidden(false);
        page.runFrame();
    });
    let last = pressed, line = "";
    while (/^drawn/.test(line = await printed(tab, /^drawn|^focus|^hidden/))) last = line;
    assert.equal(line, "focus lost");
    assert.equal(await printed(tab, /^drawn|^hidden/), "hidden");
    assert.equal(tickOf(await printed(tab, /^drawn/)), tickOf(last) + 1);
    assert.ok(tickOf(await printed(tab, /^drawn/)) > tickOf(last) + 1);
    tab.expectNoComplaint();
});

test("a page that has only lost the focus goes on", async t => {
    const tab = await start(t);
    await tab.evaluate(() => window.dispatchEvent(new Event("blur")));
    await printed(tab, /^saved/);
    assert.ok(tickOf(await nextDrawn(tab)) < tickOf(await nextDrawn(tab)));
});

test("the game pauses while its context is lost, can save meanwhile, and then draws the same picture", async t => {
    const tab = await start(t, {script: allowHiding, name: "player_probe"});
    const before = await picture(tab);
    await loseContext(tab);
    await frames(tab, 1);
    tab.lines.splice(0);
    await tab.evaluate(() => window.dispatchEvent(new Event("blur")));
    await frames(tab, 10);
    assert.deepEqual(tab.lines.filter(line => /^drawn|^focus/.test(line)), []);
    await tab.evaluate(() => [true, false].forEach(window.setHidden));
    await printed(tab, /^focus lost/);

    await restoreContext(tab);
    await printed(tab, /^saved/);
    assert.ok(before.equals(await picture(tab)));
    tab.expectNoComplaint();
});

test("a context that is lost in the middle of a frame is restored too", async t => {
    const script = () => {
        const {texImage2D} = WebGL2RenderingContext.prototype;
        WebGL2RenderingContext.prototype.texImage2D = function (...values) {
            WebGL2RenderingContext.prototype.texImage2D = texImage2D;
            window.loser = this.getExtension("WEBGL_lose_context");
            window.loser.loseContext();
            this.texImage2D(...values);
        };
    };
    const tab = await start(t, {script});
    await tab.getByText("waits for the browser").waitFor();
    await restoreContext(tab);
    await nextDrawn(tab);
    assert.ok((await picture(tab)).equals(await picture(await start(t))));
    tab.expectNoComplaint();
});

test("the inspector opens by F1 or by the address, takes clicks, and outlives its context", async t => {
    const tab = await start(t, {query: "?inspect&ticks=20", options: {viewport: {width: 640, height: 360}}});
    await printed(tab, /^drawn 20 /);
    await frames(tab, 5);
    const open = await picture(tab);
    await loseContext(tab);
    await restoreContext(tab);
    await frames(tab, 2);
    assert.ok(open.equals(await picture(tab)));

    // One tick back.
    await tab.mouse.click(20, 16);
    await printed(tab, /^drawn 19 /);
    const corner = async () => (await decode(tab, await picture(tab), [355])).rows[0][1];
    const panel = await corner();
    await tab.keyboard.press("F1");
    await frames(tab, 2);
    assert.notEqual(await corner(), panel);
    await tab.keyboard.press("F1");
    await frames(tab, 2);
    assert.equal(await corner(), panel);
    tab.expectNoComplaint();
});

test("a headless run's screenshot is the picture that a player sees", async t => {
    const seen = await start(t, {options: {viewport: {width: 64, height: 36}}});
    const expected = await decode(seen, await picture(seen));
    const tab = await start(t, {query: "?headless&ticks=5&screenshot=last.png"});
    await reaches(tab, "ended");
    const file = await tab.evaluate(() => [...document.getElementById("game").page.program.FS.readFile("last.png")]);
    assert.deepEqual(await decode(tab, Buffer.from(file)), expected);
    assert.ok(new Set(expected.rows.flat()).size > 5);
    tab.expectNoComplaint();
});
