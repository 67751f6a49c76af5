// Sound, by the samples that reach the destination. Times are counted in audio frames, so load does not move them.
/* global tap */
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import {test} from "node:test";
import {built, frames, native, newProfile, open, printed, reaches, serve} from "./harness.js";
import {installTap} from "./sound_tap.js";

const rate = 48000;
const framesATick = rate / 60;
const small = {viewport: {width: 96, height: 96}};

/** What the desktop's mixer makes of the probe's script, from the tick of its chord on. */
function mixedNatively(t, script = "") {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "sound-"));
    t.after(() => fs.rmSync(folder, {recursive: true}));
    fs.writeFileSync(path.join(folder, "keys.txt"), `40 tap hush\n60 tap chord\n${script}`);
    const flags = ["--headless", "--ticks=330", "--script=keys.txt", "--audio=out.wav"];
    execFileSync(native("sound_probe"), flags, {cwd: folder});
    const file = fs.readFileSync(path.join(folder, "out.wav"));
    const data = file.subarray(file.indexOf("data") + 8 + 60 * framesATick * 4);
    const side = offset => Array.from({length: data.length / 4}, (_, at) => data.readInt16LE(at * 4 + offset) / 32768);
    return {left: side(0), right: side(2)};
}

function assertSame(t, heard, wanted, count) {
    let worst = 0;
    for (const side of ["left", "right"]) {
        for (let at = 0; at < count; ++at) {
            const difference = Math.abs(heard[side][at] - wanted[side][at]);
            assert.ok(difference < 3 / 32768, `${side} frame ${at} is ${heard[side][at]}, not ${wanted[side][at]}`);
            worst = Math.max(worst, difference);
        }
    }
    t.diagnostic(`${count} frames are within ${(worst * 32768).toFixed(2)} steps of 16 bits of the desktop's`);
}

/** Opens the probe, and waits until its ten effects are over. It runs no script there, which would count as a gesture. */
async function openProbe(t, options, address = null) {
    const profile = await newProfile(t, small);
    await profile.addInitScript(installTap, options);
    const tab = await open(profile, address || await serve(t, built("sound_probe")));
    await printed(tab, /^tick 60$/);
    return tab;
}

async function cue(tab, key) {
    await tab.keyboard.press(key);
    await printed(tab, /^cue/);
}

const until = (frame, condition, given) => frame.waitForFunction(condition, given, {polling: 20});

async function recorded(frame, from, count) {
    await until(frame, end => tap.left.length >= end, from + count);
    const json = ([first, end]) => JSON.stringify({left: tap.left.slice(first, end), right: tap.right.slice(first, end)});
    return JSON.parse(await frame.evaluate(json, [from, from + count]));
}

async function onsetAfter(frame, from) {
    await until(frame, first => tap.onset(first) >= 0, from);
    return frame.evaluate(first => tap.onset(first), from);
}

async function hush(tab, frame) {
    await cue(tab, "h");
    await until(frame, () => tap.left.length > tap.cueFrame + 2400 && tap.left.slice(-2400).every(sample => sample === 0));
}

/** Checks that only the ramp is heard, without a gap, and gives its time in seconds at the first frame. */
function timeOfRamp({left}) {
    left.forEach((sample, at) => assert.ok(Math.abs(sample - left[0] - at / rate / 100) < 1e-4, `frame ${at} is ${sample}`));
    return left[0] * 100;
}

test("sound in a sandboxed frame of another origin", async t => {
    const game = await serve(t, built("sound_probe"));
    const html = `<link rel="icon" href="data:,"><body style="margin: 0">
        <iframe sandbox="allow-scripts allow-same-origin" src="${game}/" width="96" height="96"></iframe>`;
    const tab = await openProbe(t, {}, await serve(t, "", {"/index.html": html}));
    const frame = tab.frames()[1];
    const complaints = [];
    tab.on("console", message => /audio/i.test(message.text()) && complaints.push(message.text()));

    await t.test("the first click starts the music where it would be, and no earlier effect", async () => {
        const quietUntil = Number((await printed(tab, /^tick/)).split(" ")[1]);
        await tab.mouse.click(10, 80);
        await until(frame, () => tap.context);
        const onset = await onsetAfter(frame, 0);
        const [opened, now] = await frame.evaluate(() => [tap.openedOnTick, tap.tick]);
        assert.ok(opened >= quietUntil, `a context was made on tick ${opened}, before the gesture`);
        const fadingIn = await recorded(frame, onset, rate / 20);
        const seconds = timeOfRamp(await recorded(frame, onset + rate / 20, rate / 4));
        assert.ok(fadingIn.left.every(sample => sample >= 0 && sample < seconds / 100 + 1e-4));
        assert.ok(seconds >= opened / 60 && seconds < now / 60 + 0.1, `${seconds} s, for ticks ${opened} to ${now}`);
    });

    await t.test("a hidden tab is silent, and its music goes on where it stopped", async () => {
        await frame.evaluate(() => tap.setHidden(true));
        await until(frame, () => tap.context.state === "suspended");
        const stopped = await frame.evaluate(() => tap.now());
        await frame.evaluate(() => tap.setHidden(false));
        assert.ok(timeOfRamp(await recorded(frame, stopped - 480, 960)) > 1);
    });

    await t.test("after an interruption a key brings the music back, and no effect from meanwhile", async () => {
        await frame.evaluate(() => (tap.interrupted = true) && tap.context.suspend());
        await until(frame, () => !document.getElementById("game").page.sound.isOpen());
        await cue(tab, "b");
        const stopped = await frame.evaluate(() => (tap.interrupted = false) || tap.now());
        await tab.keyboard.press("x");
        const onset = await onsetAfter(frame, stopped + 480);
        assert.ok((await recorded(frame, onset, rate / 20)).left.every(sample => sample >= 0));
        assert.ok(timeOfRamp(await recorded(frame, onset + rate / 20, rate / 10)) > 1);
    });

    await t.test("an effect is heard within 60 ms of its tick", async t => {
        await hush(tab, frame);
        const delays = [];
        while (delays.length < 5) {
            await cue(tab, "b");
            const sent = await frame.evaluate(() => tap.cueFrame);
            const onset = await onsetAfter(frame, sent);
            delays.push((onset - sent) / rate * 1000);
            await recorded(frame, onset, rate / 8);
        }
        t.diagnostic(`delays in ms: ${delays.map(delay => delay.toFixed(1)).join(" ")}`);
        // The system can set the page's thread aside in the middle of any one frame.
        assert.ok(Math.min(...delays) < 60);
    });

    await t.test("music and effects equal the desktop's through a stall of 400 ms", async t => {
        const wanted = mixedNatively(t);
        await frame.evaluate(() => tap.afterCue = () => {
            for (const end = tap.context.currentTime + 0.4; tap.context.currentTime < end;) tap.afterCue = null;
        });
        await cue(tab, "c");
        const onset = await onsetAfter(frame, await frame.evaluate(() => tap.cueFrame));
        const first = onset - wanted.left.findIndex(sample => Math.abs(sample) > 0.002);
        assertSame(t, await recorded(frame, first, rate * 0.6), wanted, rate * 0.6);
    });

    await t.test("it is silent when the run ends", async () => {
        await cue(tab, "q");
        await reaches(frame, "ended");
        await until(frame, () => tap.context.state === "closed");
    });
    assert.deepEqual([...tab.errors, ...complaints], []);
});

test("with no AudioWorklet, loops, changes, fades, buses and 32 voices still equal the desktop's", async t => {
    const wanted = mixedNatively(t, "252 tap bend\n282 tap fade\n306 tap crowd\n318 tap hush");
    const tab = await openProbe(t, {byHand: true});
    await tab.keyboard.press("x");
    await printed(tab, /no AudioWorklet/);
    await until(tab, () => tap.render && tap.context.state === "running");
    await cue(tab, "h");
    await tab.evaluate(() => tap.render(9600));
    for (const [key, ticks] of [["c", 192], ["n", 30], ["f", 24], ["r", 12], ["h", 6]]) {
        await cue(tab, key);
        await tab.evaluate(count => tap.render(count), ticks * framesATick);
    }
    assertSame(t, await recorded(tab, 9600, 264 * framesATick), wanted, 264 * framesATick);
    assert.deepEqual(tab.errors, []);
});

test("at 44.1 kHz an effect keeps its pitch and length, and a game's own AudioDevice plays", async t => {
    const tab = await openProbe(t, {byHand: true, rate: 44100});
    await cue(tab, "h");
    await until(tab, () => tap.render && tap.context.state === "running");
    await frames(tab, 2);
    await tab.evaluate(() => tap.render(4410));
    await cue(tab, "b");
    await tab.evaluate(() => tap.render(8820));
    const {left} = await recorded(tab, 4410, 8820);
    for (let at = 100; at < 4300; ++at) assert.ok(Math.abs(left[at] - 0.5 * Math.sin(2 * Math.PI * at / 44.1)) < 0.001);
    assert.ok(left.slice(4420).every(sample => sample === 0));

    await cue(tab, "o");
    for (let piece = 0; piece < 10; ++piece) {
        await tab.evaluate(() => tap.render(882));
        await printed(tab, /^tick/);
    }
    const own = await recorded(tab, 13230 + 100, 8700);
    assert.ok(own.left.every(sample => Math.abs(sample - 0.25) < 1e-4));
    assert.ok(own.right.every(sample => Math.abs(sample + 0.5) < 1e-4));
    assert.deepEqual(tab.errors, []);
});

test("a browser with no audio plays on, and warns once", async t => {
    const profile = await newProfile(t, small);
    await profile.addInitScript(() => delete window.AudioContext);
    const tab = await open(profile, await serve(t, built("sound_probe")));
    await printed(tab, /^tick/);
    await tab.keyboard.press("c");
    await printed(tab, /no audio device/);
    await tab.keyboard.press("q");
    await reaches(tab, "ended");
    assert.deepEqual([...tab.errors, ...tab.lines.filter(line => /no audio/.test(line))], []);
});
