// Joins the parts of the page, loads the game, and starts it.
import {Display} from "./display.js";
import {readRequest} from "./flags.js";
import game from "./game.js";
import {Input} from "./input.js";
import {tr} from "./language.js";
import {loadProgram} from "./loader.js";
import {Page} from "./page.js";
import {ReplayBar} from "./replay_bar.js";
import {Sound} from "./sound.js";
import {Storage} from "./storage.js";
import {Transfers} from "./transfers.js";

/** The program is not there yet: a part that needs it calls `page.beforeRun`. */
function addParts(page) {
    // First, for it runs the tick of a tab that is being hidden before the others hear of that.
    page.display = new Display(page);
    page.input = new Input(page);
    page.sound = new Sound(page);
    page.replayBar = new ReplayBar(page);
    page.storage = new Storage(page);
    page.transfers = new Transfers(page);
}

function sayThatItIsNotSaved(page) {
    page.addButton(() => tr("Play your own game"), () => page.leaveLink());
    page.addEventListener("start", () => page.notify(tr("This run comes from a link, and is not saved.")));
}

async function start() {
    const request = readRequest(game);
    const page = new Page(document.getElementById("game"), game, request);
    // For scripts of a game's own HTML.
    page.root.page = page;
    try {
        if (request.refusal) throw new Error(request.refusal);
        addParts(page);
        if (page.steered && !page.headless) sayThatItIsNotSaved(page);
        page.program = await loadProgram(page, request);
        await page.run();
    } catch (error) {
        page.stopFor(error);
    }
}

start();
