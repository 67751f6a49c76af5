// The site, built around the developer's page of the starter game.
import assert from "node:assert/strict";
import {execFileSync, spawnSync} from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import {after, before, test} from "node:test";
import {built, frames, newProfile, open, reaches, root, serve} from "./harness.js";

// The site is served from a subfolder, where a link from the host's root would fail.
const host = fs.mkdtempSync(path.join(os.tmpdir(), "reprise-site-"));
const site = path.join(host, "some/where");
const generator = ["-B", "tools/site/build.py", "--pages", path.dirname(built("starter"))];

before(() => {
    execFileSync("python3", ["-B", "tools/docs/build.py"]);
    execFileSync("python3", [...generator, "--output", site, "starter"]);
});
after(() => fs.rmSync(host, {recursive: true}));

const filesIn = folder => fs.readdirSync(folder, {withFileTypes: true}).flatMap(
    entry => entry.isDirectory() ? filesIn(path.join(folder, entry.name)) : [path.join(folder, entry.name)]);

/** What is wrong with a link of a page, if anything. `pages` maps each page's path to its text. */
function faultOf(pages, page, tag, link) {
    if (link.startsWith("data:") || (tag === "a" && /^https?:/.test(link))) return null;
    if (/^(\/|\w+:)/.test(link)) return "is not relative";
    const [, name, query, anchor] = link.match(/^([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/);
    const file = name ? path.join(path.dirname(page), decodeURIComponent(name)) : page;
    if (!file.startsWith(site) || !fs.existsSync(file)) return "leads to no file";
    const recording = new URLSearchParams(query).get("replay");
    if (recording && !fs.existsSync(path.join(path.dirname(file), recording))) return "leads to no recording";
    // Doxygen's own lists lead to anchors for the members that the reference hides.
    if (/\/docs\/(?!page-|index)/.test(page.slice(site.length))) return null;
    const has = attribute => pages.get(file).includes(` ${attribute}="${anchor}"`);
    return !anchor || has("id") || has("name") ? null : "leads to no anchor";
}

test("every link leads to a file and an anchor of the site, and nothing loads from another host", () => {
    const pages = new Map(filesIn(site).filter(file => file.endsWith(".html")).map(file => [file, fs.readFileSync(file, "utf8")]));
    const faults = [];
    let count = 0;
    for (const [page, text] of pages) {
        assert.ok(!text.includes(root.replace(/\W/g, "_")), `${page} names the folder that it was built in`);
        for (const [, tag, link] of text.matchAll(/<(\w+)[^<>]*? (?:href|src)="([^"]*)"/g)) {
            const fault = faultOf(pages, page, tag, link);
            if (fault) faults.push(`${path.relative(site, page)}: ${link} ${fault}`);
            ++count;
        }
    }
    assert.deepEqual(faults, []);
    assert.ok(count > 10000, `only ${count} links were found`);
});

test("the gallery has every game and example", () => {
    const gallery = fs.readFileSync(path.join(site, "gallery.html"), "utf8");
    for (const parent of ["games", "examples"]) {
        const names = fs.readdirSync(parent).filter(name => fs.existsSync(path.join(parent, name, "main.cpp")));
        assert.ok(names.length > 0);
        for (const name of names) assert.ok(gallery.includes(`href="${parent}/${name}.html"`), name);
    }
});

test("a click starts the game in its frame, where it gets the keys, beside its source as text", async t => {
    const profile = await newProfile(t, {viewport: {width: 1100, height: 600}});
    const loaded = [];
    profile.on("request", request => loaded.push(request.url()));
    const origin = await serve(t, host);
    const tab = await open(profile, `${origin}/some/where/docs/page-shipping.html`);
    await tab.click("a[href$='starter.html']");
    await tab.waitForSelector(".tabbed");
    assert.deepEqual(loaded.filter(url => url.includes("/play/")), []);

    await tab.click(".poster");
    const frame = await (await tab.waitForSelector("iframe")).contentFrame();
    await reaches(frame, "running");
    await frame.waitForFunction(() => document.hasFocus());
    await frames(frame, 3);
    // The hero walks away from where the game puts it.
    const {x, y} = await tab.locator("iframe").boundingBox();
    const look = () => tab.screenshot({clip: {x: x + 220, y: y + 160, width: 40, height: 40}});
    const standing = await look();
    assert.ok(standing.equals(await look()));
    await tab.keyboard.down("ArrowDown");
    for (let tries = 0; standing.equals(await look()); ++tries) assert.ok(tries < 100, "the hero does not move");
    await tab.keyboard.up("ArrowDown");
    assert.equal(await tab.evaluate(() => scrollY), 0);

    await tab.click(".tabs a[href='#game.cpp']");
    assert.equal(await tab.textContent(".file:visible pre") + "\n", fs.readFileSync("examples/starter/game.cpp", "utf8"));
    assert.equal(await frame.getAttribute("#game", "data-state"), "running");
    assert.deepEqual(loaded.filter(url => !url.startsWith(`${origin}/some/where/`) && !/^(blob|data):/.test(url)), []);
    assert.deepEqual(tab.errors, []);
});

test("no page is wider than a phone, and each has the navigation", async t => {
    const tab = await open(await newProfile(t, {viewport: {width: 340, height: 600}}), "about:blank");
    const origin = await serve(t, host);
    for (const page of ["index", "gallery", "games/horde", "examples/starter", "docs/page-tutorial", "docs/modules"]) {
        await tab.goto(`${origin}/some/where/${page}.html`);
        assert.equal(await tab.evaluate(() => document.documentElement.scrollWidth), 340, page);
        assert.equal(await tab.locator(".site-navigation a:visible").count(), 5, page);
    }
    assert.deepEqual(tab.errors, []);
});

test("the generator refuses an unknown program, and a folder that exists", () => {
    const errorOf = (...flags) => spawnSync("python3", [...generator, ...flags], {encoding: "utf8"}).stderr;
    assert.match(errorOf("--output", path.join(host, "new"), "pong"), /no game or example is named pong/);
    assert.match(errorOf("--output", site, "starter"), /it exists already/);
    assert.ok(fs.existsSync(path.join(site, "index.html")));
});
