import assert from "node:assert/strict";
import fs from "node:fs";
import {test} from "node:test";
import {built, messageOf, newProfile, open, printed, reaches, serve} from "./harness.js";

const probe = built("page_probe");
const small = {viewport: {width: 320, height: 240}};

async function downloaded(tab, name) {
    const [download] = await Promise.all([tab.waitForEvent("download"), tab.click(`text=Download ${name}`)]);
    assert.equal(download.suggestedFilename(), name);
    return fs.readFileSync(await download.path());
}

test("a headless run needs no WebGL, and offers its files, which another link can play and load", async t => {
    const files = {"/bugs/a #1.txt": "20 tap confirm\n"};
    const [profile, origin] = [await newProfile(t, small), await serve(t, probe, files)];
    await profile.addInitScript(() => { HTMLCanvasElement.prototype.getContext = () => null; });
    const outputs = "record=run.rec&save&trace=events&dump=page.html";
    const tab = await open(profile, `${origin}/?headless&seed=5&ticks=99&script=./bugs/a+%231.txt&${outputs}`);
    const last = await printed(tab, /^tick=/);
    assert.match(last, /^tick=21 /);
    files["/run.rec"] = await downloaded(tab, "run.rec");
    files["/end.save"] = await downloaded(tab, "page_probe.save");
    assert.match((await downloaded(tab, "events.jsonl")).toString(), /QuitRequested/);
    assert.match((await downloaded(tab, "page.html.json")).toString(), /Visits/);
    assert.deepEqual(tab.errors, []);

    assert.equal(await printed(await open(profile, `${origin}/?headless=1&replay=run.rec`), /^tick=/), last);
    const loaded = await open(profile, `${origin}/?headless&ticks=30&load=end.save&seed=6`);
    assert.match(await messageOf(loaded, "failed"), /end\.save has the seed 5/);
});

test("a screenshot, and the recording of a run that fails, are offered too", async t => {
    const tab = await open(await newProfile(t, small), `${await serve(t, probe)}/?headless&ticks=9&ending=invariant&screenshot=x`);
    await reaches(tab, "failed");
    const picture = await downloaded(tab, "x.png");
    assert.deepEqual([picture.toString("latin1", 1, 4), picture.readUInt32BE(16)], ["PNG", 64]);
    assert.equal(await tab.locator("a[download^=failed-seed0-tick]").count(), 1);
});

test("a headless run that never ends leaves the page responsive", async t => {
    const tab = await open(await newProfile(t, small), `${await serve(t, probe)}/?headless&ticks=99999999999`);
    await printed(tab, /^visit/);
    await tab.$eval("#game", ({page}) => new Promise(done => page.addEventListener("frame", () => requestAnimationFrame(done))));
    assert.equal(await tab.getAttribute("#game", "data-state"), "running");
});

test("the game's own flags take text, and files with those that they need", async t => {
    const origin = await serve(t, probe, {
        "/maps/a.tmx": '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">' +
                       '<tileset firstgid="1" source="../b.tsx"/></map>',
        "/b.tsx": '<tileset name="b" tilewidth="8" tileheight="8" tilecount="0" columns="0"/>',
    });
    const profile = await newProfile(t, small);
    const tab = await open(profile, `${origin}/?headless&ticks=1&map=maps/a.tmx&with=b.tsx&note=Zo%C3%AB+%26+--monkey+no.txt`);
    assert.match(await messageOf(tab, "ended"), /^visit 1 with a map\nnote Zoë & --monkey no\.txt\n/);
    assert.match(await messageOf(await open(profile, `${origin}/?headless&ticks=1&map=maps/a.tmx`), "failed"), /b\.tsx/);
});

test("a link that reaches elsewhere is refused before anything is asked for", async t => {
    const origin = await serve(t, probe);
    const tab = await open(await newProfile(t, small), "about:blank");
    const asked = [];
    tab.on("request", request => request.resourceType() === "fetch" && asked.push(request.url()));
    await tab.goto(`${origin}/?replay=../run.rec`);
    assert.match(await messageOf(tab, "failed"), /replay: "\.\.\/run\.rec" is not the name of a file beside the page/);

    const other = origin.replace("127.0.0.1", "localhost");
    const paths = ["a/../../x", "/player/x", `${other}/x`, other.slice("http:".length), "..\\x", "%2e%2e/x", "a%2f..%2fx", "..;/x",
                   " ../x", ".\t./x", "data:,x", "a//b", "a/", "~/x", "<user>/player/x", ".git/config", "a\0b", "", "x".repeat(501)];
    const refused = [
        ...["replay", "script", "load", "map"].flatMap(flag => paths.map(path => [[flag, path]])),
        ...paths.map(path => [["monkey", ""], ["with", path]]),
        ...["/player/x", "../player/x", "a/../../x", "~/x", "<user>/player/x", "..\\x"].map(text => [["note", text]]),
        ...["/player/x", "../x", "a/b", ".x"].map(name => [["save", name]]),
        [["user-dir", "x"]], [["assets", "x.zip"]], [["headless", "perhaps"]],
        [["monkey", ""], ...Array.from({length: 65}, (_, index) => ["with", `${index}.png`])],
    ].map(parameters => `?${new URLSearchParams(parameters)}`);
    // The page's own reader, without a load for each.
    const passed = await tab.evaluate(async queries => {
        const main = new URL(document.querySelector("[data-main]").dataset.main, location.href);
        const {readRequest} = await import(new URL("flags.js", main));
        return queries.filter(query => {
            history.replaceState(null, "", query);
            return !readRequest(document.getElementById("game").page.game).refusal;
        });
    }, [...refused, "?replay=a/b.rec"]);
    assert.deepEqual(passed, ["?replay=a/b.rec"]);
    assert.deepEqual(asked, []);
});

test("a linked file that is missing, moved or too large is named", async t => {
    let reached = false;
    const other = await serve(t, probe, {"/run.rec": (request, response) => {
        reached = true;
        response.writeHead(200, {"Access-Control-Allow-Origin": "*"}).end();
    }});
    const endless = (request, response) => {
        const piece = Buffer.alloc(1 << 20);
        const send = () => response.write(piece, error => error || send());
        send();
    };
    const origin = await serve(t, probe, {
        "/page_probe.wasm": () => {},
        "/moved.rec": (request, response) => response.writeHead(302, {Location: `${other}/run.rec`}).end(),
        "/page.rec": "<html>Not found</html>",
        "/endless.rec": endless,
    });
    const profile = await newProfile(t, small);
    for (const [file, expected] of [
        ["none.rec", /^none\.rec is missing: .* 404/],
        ["page.rec", /^page\.rec is missing: .* a web page/],
        ["moved.rec", /^moved\.rec is missing: .* another address/],
        ["endless.rec", /^endless\.rec is too large/],
    ]) {
        assert.match(await messageOf(await open(profile, `${origin}/?replay=${file}`), "failed"), expected);
    }
    assert.ok(!reached);
});

test("a run that a link steers neither reads nor writes what the player has stored, and others' parameters do not steer", async t => {
    const [profile, origin] = [await newProfile(t, small), await serve(t, probe)];
    const tab = await open(profile, `${origin}/?v=1732313777&utm_source=a%00b&fbclid=../x&with=/x&constructor&--monkey`);
    const playToEnd = async visit => {
        assert.equal(await printed(tab, /^visit/), visit);
        await tab.keyboard.press("Enter");
        await reaches(tab, "ended");
    };
    await playToEnd("visit 1");
    await tab.click("text=Play again");
    await playToEnd("visit 2");
    // It waits for the storage, as any restart does.
    await tab.$eval("#game", ({page}) => Promise.all(page.lastSteps.map(step => step())));

    await tab.goto(`${origin}/?seed=5&v=1`);
    await tab.waitForSelector("text=is not saved");
    await playToEnd("visit 1");
    // Nor after a restart with other flags, as for a file that is dropped.
    await tab.$eval("#game", ({page}) => { page.restart(["--note=again"]); });
    await playToEnd("visit 1");
    assert.ok(tab.lines.includes("note again"));

    await tab.click(".reprise-choices >> text=Play your own game");
    assert.equal(await printed(tab, /^visit/), "visit 3");
    assert.equal(tab.url(), `${origin}/?v=1`);
    assert.deepEqual(tab.errors, []);
});
