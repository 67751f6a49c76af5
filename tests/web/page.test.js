import assert from "node:assert/strict";
import {spawnSync} from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import {test} from "node:test";
import {pathToFileURL} from "node:url";
import {gzipSync} from "node:zlib";
import {built, frames, messageOf, newProfile, open, phone, printed, reaches, root, scripts, serve} from "./harness.js";

const probe = built("page_probe");
const wasm = fs.readFileSync(path.join(probe, "page_probe.wasm"));
const title = "Zoë's <b>\"Quest\"</b> #1 & 100%</title></script>";
const small = {viewport: {width: 320, height: 240}};

function newFolder(t, files = {}) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "reprise test "));
    t.after(() => fs.rmSync(folder, {recursive: true}));
    for (const [name, bytes] of Object.entries(files)) {
        fs.mkdirSync(path.dirname(path.join(folder, name)), {recursive: true});
        fs.writeFileSync(path.join(folder, name), bytes);
    }
    return folder;
}

/** Writes the probe's page into a folder that has `name`.wasm, as a build does. */
function writePage(folder, name, page = "") {
    const own = file => path.join(probe, scripts(probe), file);
    const writer = path.join(root, "cmake/ship/web/write_page.mjs");
    return spawnSync(process.execPath, [writer, folder, name, own("program.js"), own("icon.png"), page], {encoding: "utf8"});
}

test("the title, the icon and the true progress show while a gzipping host is still sending", async t => {
    const half = Math.floor(wasm.length / 2);
    const packed = gzipSync(wasm, {level: 0});
    let sendRest;
    const origin = await serve(t, probe, {"/page_probe.wasm": (request, response) => {
        response.writeHead(200, {"Content-Encoding": "gzip"});
        response.write(packed.subarray(0, half));
        sendRest = () => response.end(packed.subarray(half));
    }});
    const tab = await open(await newProfile(t, small), origin);
    await tab.waitForFunction(() => (document.querySelector("progress") || {}).position > 0.49);
    // The small fribidi.wasm has come too.
    assert.ok(await tab.$eval("progress", bar => bar.position) < 0.51);
    assert.equal(await tab.title(), title);
    assert.equal(await tab.textContent("#game[data-state=loading] h1"), title);
    assert.equal(await tab.$eval("#game img", image => image.decode().then(() => image.src)),
                 await tab.$eval("link[rel=icon]", link => link.href));
    sendRest();
    await reaches(tab, "running");
    assert.ok(await tab.isHidden("progress"));
    assert.equal(await printed(tab, /^visit/), "visit 1");
    assert.deepEqual(tab.errors, []);
});

test("the program and the assets download at once", async t => {
    const asked = [];
    const hold = request => asked.push(request.url);
    const tab = await open(await newProfile(t), await serve(t, built("horde"), {"/horde.wasm": hold, "/horde-assets.zip": hold}));
    while (asked.length < 2) await frames(tab, 1);
    assert.match(asked.sort().join(" "), /^\/horde-assets\.zip\?v=\w{12} \/horde\.wasm\?v=\w{12}$/);
});

test("a file that is missing, cut short or of another version is named", async t => {
    const changed = Buffer.from(wasm);
    changed[changed.length - 1] ^= 1;
    const breakOff = (request, response) => {
        response.writeHead(200, {"Content-Length": wasm.length});
        response.write(wasm.subarray(0, 1000), () => response.destroy());
    };
    const profile = await newProfile(t, small);
    for (const [file, answer, expected] of [
        ["page_probe.wasm", null, /^page_probe\.wasm is missing: .* 404/],
        ["page_probe.wasm", "\n<!DOCTYPE html><title>Not found</title>", /^page_probe\.wasm is missing: .* a web page/],
        ["page_probe.wasm", wasm.subarray(0, 1000), /^page_probe\.wasm is cut short.* 1000 of \d+ bytes/],
        ["page_probe.wasm", breakOff, /^page_probe\.wasm (is cut short|could not be downloaded)/],
        ["page_probe.wasm", changed, /^page_probe\.wasm is damaged, or of another version/],
        [`${scripts(probe)}/program.js`, null, /program\.js is missing/],
        [`${scripts(probe)}/menu.js`, null, /scripts are missing/],
    ]) {
        const tab = await open(profile, await serve(t, probe, {[`/${file}`]: answer}));
        assert.match(await messageOf(tab, "failed"), expected);
        await tab.close();
    }
});

test("a browser that cannot run the game is told what it lacks", async t => {
    const origin = await serve(t, probe);
    for (const [cripple, expected] of [
        [() => { delete window.WebAssembly; }, /has no WebAssembly/],
        [() => { delete WebAssembly.Tag; }, /has no exceptions/],
        [() => { HTMLCanvasElement.prototype.getContext = () => null; }, /has no WebGL 2/],
    ]) {
        const profile = await newProfile(t, small);
        await profile.addInitScript(cripple);
        assert.match(await messageOf(await open(profile, origin), "failed"), expected);
    }
    const fromFile = await open(await newProfile(t, small), pathToFileURL(path.join(probe, "index.html")).href);
    assert.match(await messageOf(fromFile, "failed"), /cannot run this game from a file/);
});

test("each way of going wrong shows its cause, as text, and on the console", async t => {
    const [profile, origin] = [await newProfile(t, small), await serve(t, probe)];
    for (const [query, expected, status] of [
        ["ending=error", /^error: .*the <b>door<\/b> is stuck/s, "2"],
        ["headless&ticks=9&ending=invariant", /^error: .*all is well/s, "1"],
        ["headless&ticks=9&ending=memory", /out of memory|bad_alloc/, "2"],
        ["headless&ticks=9&ending=trap", /^The game has crashed/, null],
        ["loop=callback&ending=trap", /^The game has crashed/, null],
        ["loop=own", /^error: a loop around App::frame would hang the browser.*game\.run/, "2"],
        ["loop=parts", /^A loop around Window::present would hang the browser/, null],
    ]) {
        const tab = await open(profile, `${origin}/?${query}`);
        assert.match(await messageOf(tab, "failed"), expected);
        assert.equal(await tab.getAttribute("#game", "data-status"), status);
        assert.match(tab.errors.join("\n"), new RegExp(expected.source, "sm"));
        await tab.close();
    }
    assert.match(await messageOf(await open(profile, `${origin}/?headless&ticks=9&ending=exit`), "failed"), /status 7/);
});

test("a game may call for its frames from the browser's callback, or in a loop when headless", async t => {
    const [profile, origin] = [await newProfile(t, small), await serve(t, probe)];
    const tab = await open(profile, `${origin}/?loop=callback`);
    await printed(tab, /^visit/);
    await frames(tab, 20);
    await reaches(tab, "running");
    await tab.keyboard.press("Enter");
    await reaches(tab, "ended");
    assert.deepEqual(tab.errors, []);
    assert.match(await messageOf(await open(profile, `${origin}/?loop=own&headless&ticks=50`), "ended"), /tick=50 hash=/);
});

test("the menu works by touch and leaves the keys to the game, which can be played again", async t => {
    const tab = await open(await newProfile(t, {...phone, deviceScaleFactor: 1, viewport: small.viewport}), await serve(t, probe));
    await printed(tab, /^visit 1/);
    await tab.$eval("#game", ({page}) => { page.addButton("Ring", () => console.log("rung")); });
    for (const press of ["tap", "click"]) {
        assert.ok(await tab.isHidden("text=Ring"));
        await tab[press]("[aria-label=Menu]");
        await tab[press]("text=Ring");
        await printed(tab, /^rung$/);
    }
    await tab.keyboard.press("Enter");
    assert.equal(await messageOf(tab, "ended"), "The game has ended.");
    assert.ok(!tab.lines.includes("rung"));
    await tab.tap("text=Play again");
    await printed(tab, /^visit 2/);
    assert.deepEqual(tab.errors, []);
});

test("it plays in a frame of another origin, also a sandboxed one", async t => {
    const game = (await serve(t, probe)).replace("127.0.0.1", "localhost");
    const framed = sandbox => `<!doctype html><link rel="icon" href="data:,"><iframe src="${game}/?v=1732313777" ${sandbox}></iframe>`;
    const host = await serve(t, probe, {
        "/plain.html": framed('allow="autoplay; fullscreen *; gamepad"'),
        "/sandboxed.html": framed('sandbox="allow-scripts allow-same-origin allow-pointer-lock"'),
        "/opaque.html": framed('sandbox="allow-scripts"'),
    });
    const profile = await newProfile(t, small);
    for (const name of ["plain", "sandboxed"]) {
        const tab = await open(profile, `${host}/${name}.html`);
        await printed(tab, /^visit/);
        await tab.frames()[1].click("#canvas");
        await tab.keyboard.press("Enter");
        assert.equal(await messageOf(tab.frames()[1], "ended"), "The game has ended.");
        assert.deepEqual(tab.errors, []);
        await tab.close();
    }
    const opaque = await open(profile, `${host}/opaque.html`);
    assert.match(await messageOf(opaque.frames()[1], "failed"), /without allow-same-origin/);
});

test("a game's own page keeps its title, styles and files, whatever the game's name", async t => {
    const name = "Zoë's <\"#1\"> 100%25 ?";
    const page = newFolder(t, {
        "index.html": '<!doctype html><!-- <head> --><title>Mine</title><link rel="stylesheet" href="css/my style.css"><div id=game></div>',
        "css/my style.css": "#game { width: 160px; }",
        ".secret": "",
    });
    const folder = newFolder(t, {[`${name}.wasm`]: wasm});
    const written = writePage(folder, name, page);
    assert.deepEqual([written.status, written.stderr], [0, ""]);
    assert.deepEqual(fs.readdirSync(folder).sort(), [`${name}.wasm`, "css", "index.html", scripts(folder)]);
    assert.equal(fs.readFileSync(path.join(folder, "index.html"), "utf8").match(/<title>.*?</g).join(), "<title>Mine<");

    const tab = await open(await newProfile(t, small), await serve(t, folder));
    await printed(tab, /^visit/);
    const {width, height} = await tab.locator("#canvas").boundingBox();
    assert.deepEqual([width, height], [160, 90]);
    assert.deepEqual(tab.errors, []);

    // An update changes the address of every script.
    const before = scripts(folder);
    fs.writeFileSync(path.join(folder, `${name}-assets.zip`), "new");
    writePage(folder, name, page);
    assert.deepEqual(fs.readdirSync(folder).filter(entry => entry.startsWith("reprise-") && entry !== before), [scripts(folder)]);
});

test("a page that could not work, or would publish the source, stops the build", t => {
    const folder = newFolder(t, {"game.wasm": wasm});
    const good = '<div id="game"></div>';
    for (const [files, given, expected] of [
        [{"a.html": `<!-- ${good} -->`}, "a.html", /a\.html: it has no place for the game/],
        [{"a.html": `${good}<img src="logo.png">`, "logo.png": ""}, "a.html", /"logo\.png" would be missing/],
        [{"a.html": Buffer.from(`${good}\xe9`, "latin1")}, "a.html", /not UTF-8/],
        [{"a.html": good}, "", /has no index\.html/],
        [{"index.html": good, "CMakeLists.txt": ""}, "", /give the page a folder of its own/],
        [{"index.html": good, "game.wasm": ""}, "", /game\.wasm: the game has a file of that name/],
    ]) {
        const {status, stderr} = writePage(folder, "game", path.join(newFolder(t, files), given));
        assert.match(stderr, expected);
        assert.equal(status, 2);
    }
});
