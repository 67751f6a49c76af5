// A server on loopback and a headless Chromium, for the tests beside this file.
import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import {after} from "node:test";
import {chromium} from "playwright-core";

/** `./run test-web` starts the tests in the project's root. */
export const root = process.cwd();
/** The folder of a developer's build of a game, an example or a probe. */
export const built = name => path.join(root, "build/web/bin", `${name}-web`);
export const shipped = name => path.join(root, "build/shipped", `${name}-web`);
/** The name of the folder with a page's scripts. */
export const scripts = folder => fs.readdirSync(folder).find(name => /^reprise-[0-9a-f]+$/.test(name));
/** The same game for this machine. */
export const native = name => path.join(root, "build/bin", name);

export const desktop = {viewport: {width: 640, height: 360}};
export const phone = {viewport: {width: 640, height: 300}, deviceScaleFactor: 2, hasTouch: true, isMobile: true};

const types = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".png": "image/png", ".svg": "image/svg+xml"};

/**
 * Serves a folder with no header but the type, until the test ends. `files` maps a path such as "/run.rec" to its bytes,
 * to null for a file that is missing, or to a function of the request and the response. Gives the origin.
 */
export async function serve(test, folder, files = {}) {
    const server = http.createServer((request, response) => {
        const name = decodeURIComponent(new URL(request.url, "http://host").pathname).replace(/\/$/, "/index.html");
        const file = path.join(folder, path.normalize(name));
        const body = name in files ? files[name] : fs.existsSync(file) ? fs.readFileSync(file) : null;
        if (typeof body === "function") return body(request, response);
        response.writeHead(body === null ? 404 : 200, {"Content-Type": types[path.extname(name)] || "application/octet-stream"});
        response.end(body);
    });
    await new Promise(listening => server.listen(0, "127.0.0.1", listening));
    test.after(() => {
        server.closeAllConnections();
        server.close();
    });
    return `http://127.0.0.1:${server.address().port}`;
}

let browser = null;
after(async () => browser && (await browser).close());

function findChromium() {
    const places = process.env.PATH.split(path.delimiter).map(folder => path.join(folder, "chromium"));
    return process.env.CHROMIUM || places.find(fs.existsSync);
}

/** A browser profile of its own, until the test ends. */
export async function newProfile(test, options = desktop) {
    browser = browser || chromium.launch({executablePath: findChromium(), args: ["--disable-quic"]});
    const profile = await (await browser).newContext(options);
    profile.setDefaultTimeout(120000);
    test.after(() => profile.close());
    return profile;
}

/** Opens a tab. Its `lines` are what it has printed, and its `errors` the console's errors and uncaught exceptions. */
export async function open(profile, address) {
    const tab = await profile.newPage();
    tab.lines = [];
    tab.errors = [];
    tab.on("console", message => (message.type() === "error" ? tab.errors : tab.lines).push(message.text()));
    tab.on("pageerror", error => tab.errors.push(error.stack));
    await tab.goto(address);
    return tab;
}

/** Waits until the page's state is this one. `tab` may be a frame. */
export const reaches = (tab, state) => tab.waitForSelector(`#game[data-state=${state}]`, {state: "attached"});

/** Waits until the game has stopped, which must be in this state, and gives the page's message. */
export async function messageOf(tab, state) {
    const stopped = await tab.waitForSelector("#game:is([data-state=ended], [data-state=failed])", {state: "attached"});
    const text = await tab.innerText(".reprise-message");
    assert.equal(await stopped.getAttribute("data-state"), state, text);
    return text;
}

/** Waits for a printed line that matches, drops it and those before it, and gives it. */
export async function printed(tab, pattern) {
    for (const until = Date.now() + 120000; Date.now() < until;) {
        const index = tab.lines.findIndex(line => pattern.test(line));
        if (index >= 0) return tab.lines.splice(0, index + 1).pop();
        await new Promise(later => setTimeout(later, 20));
    }
    assert.fail(`nothing like ${pattern} was printed, but:\n${[...tab.lines.slice(-20), ...tab.errors].join("\n")}`);
}

/** Waits for so many frames of the display. */
export const frames = (tab, count) => tab.evaluate(async left => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
}, count);
