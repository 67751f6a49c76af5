import assert from "node:assert/strict";
import {test} from "node:test";
import {built, desktop, newProfile, open, printed, reaches, serve} from "./harness.js";

test("the game and its page follow the browser's languages, the player's choice, and a link", async t => {
    const [profile, origin] = [await newProfile(t, desktop), await serve(t, built("language_probe"))];
    await profile.addInitScript(() => Object.defineProperty(navigator, "languages", {get: () => ["ko", "de-AT", "fr"]}));
    const tab = await open(profile, origin);
    assert.equal(await printed(tab, /Ada/), "de: Grüß dich, Ada!");
    await reaches(tab, "running");
    assert.equal(await tab.getAttribute("#game", "lang"), "de");

    // A translation stays text, and one with a wrong place is passed over.
    await tab.click(".reprise-menu-opener");
    await tab.click("text=Spielstand herunterladen");
    assert.equal(await tab.innerText(".reprise-dialog .reprise-message"), "Welchen <b>Spielstand</b>?");
    await tab.click(".reprise-dialog >> text=Cancel");

    await tab.keyboard.press("ArrowRight");
    assert.equal(await printed(tab, /Ada/), "fr: Salut, Ada !");
    await tab.waitForSelector("#game[lang=fr]", {state: "attached"});
    assert.match(await tab.textContent(".reprise-menu-items"), /Download a save/);
    assert.deepEqual(tab.errors, []);

    const linked = await open(profile, `${origin}/?language=en`);
    assert.equal(await printed(linked, /Ada/), "en: Hello, Ada!");
    assert.equal(await linked.$eval("#game", ({page}) => page.steered), false);
});
