// What the program sees as `Module.page`. It calls for each frame; its members are the devices.
import {button, element} from "./elements.js";
import {Language, tr} from "./language.js";
import {Menu} from "./menu.js";
import {Messages} from "./messages.js";
import {linksToFiles, Output} from "./output.js";
import {leaveRequest} from "./restart.js";

/** How long a headless run works before the browser gets a turn. */
const sliceMilliseconds = 30;
/** More frames than this in one go are a loop of the game's own. */
const mostFramesAtOnce = 16;

/** Unlike a timer, a message is not slowed in a hidden tab. */
function soon(call) {
    const {port1, port2} = new MessageChannel();
    port1.onmessage = () => {
        port1.close();
        call();
    };
    port2.postMessage(null);
}

function explain(error) {
    // Ours are written for the player.
    if (error.name === "Error") return error.message;
    if (/out of memory|allocat/i.test(error.message)) return tr("The game has run out of memory: {error}", {error: error.message});
    return tr("The game has crashed: {error}", {error: error.message || "an exception was not caught"});
}

/**
 * `root.dataset.state` is "loading", "running", and then "ended" or "failed". It sends the events "start", once the
 * game runs; "frame", after each one; and "end", in either of the last two states.
 */
export class Page extends EventTarget {
    constructor(root, game, request) {
        super();
        this.root = root;
        this.game = game;
        this.request = request;
        this.flags = request.flags;
        /** Whether a link has a say in this run. If so, nothing may read or write the player's stored files. */
        this.steered = request.steered;
        this.headless = this.flags.includes("--headless");
        this.program = null;
        this.output = new Output();
        /** `Game::run`'s two functions. It stays null for a game that calls `App::frame` itself. */
        this.loop = null;
        this.inFrame = false;
        this.framesAtOnce = 0;
        this.openApps = 0;
        this.firstSteps = [];
        this.lastSteps = [];

        this.canvas = document.getElementById("canvas") || root.appendChild(element("canvas"));
        this.canvas.id = "canvas";
        this.state = "loading";
        this.language = new Language(this);
        this.messages = new Messages(this);
        this.menu = new Menu(this);
        // The program also runs in callbacks that are not ours.
        window.addEventListener("error", ({error}) => {
            if (this.program && error && ["ExitStatus", "RuntimeError"].includes(error.name)) this.stopFor(error);
        });
    }

    get state() { return this.root.dataset.state; }
    set state(state) { this.root.dataset.state = state; }
    get stopped() { return this.state === "ended" || this.state === "failed"; }

    /** Has `step` called, and awaited, once `program` is there and before its `main`. */
    beforeRun(step) { this.firstSteps.push(step); }
    /** Has `step` called, and awaited, before the page reloads itself. */
    beforeRestart(step) { this.lastSteps.push(step); }
    /** Shows a passing notice. */
    notify(text) { this.messages.notify(text); }
    /** Calls `update` now, and whenever the game's language changes. */
    inEachLanguage(update) {
        update();
        this.addEventListener("language", update);
    }

    /** Adds an item to the menu, and gives its element. `label` is a text, or a function that gives one in each language. */
    addButton(label, onClick) { return this.menu.add(label, onClick); }

    /** Stops the game, and says why. */
    fail(text) {
        if (this.stopped) return;
        console.error(text);
        this.stop("failed", text);
    }

    /**
     * Starts the game afresh: with these flags, or else as its address says. `files` maps names in its working folder
     * to bytes. A steered run stays so.
     */
    async restart(flags, files = {}) {
        await Promise.allSettled(this.lastSteps.map(async step => step()));
        try {
            if (flags) leaveRequest({flags, files});
        } catch (error) {
            return this.notify(tr("The game cannot start again with that: {error}", {error: error.message}));
        }
        location.reload();
    }

    /** Goes from a steered run to the player's own game. */
    leaveLink() { location.assign(this.request.plainAddress); }

    /** Calls the program's `main`. */
    async run() {
        for (const step of this.firstSteps) await step();
        if (this.stopped) return;
        try {
            const status = this.program.callMain([...this.flags]) || 0;
            if (status !== 0 || this.openApps === 0) return this.end(status);
        } catch (error) {
            // `main` ends by a trap once it has called `runLoop`.
            if (!this.loop) throw error;
        }
        if (this.stopped) return;
        this.state = "running";
        if (this.headless) this.messages.showText("Running headless…", []);
        else this.messages.hide();
        this.dispatchEvent(new Event("start"));
    }

    runLoop(headless, frame, finish) {
        this.loop = {frame, finish};
        const later = headless ? soon : requestAnimationFrame;
        const next = () => {
            this.runFrame();
            if (!this.stopped) later(next);
        };
        later(next);
    }

    /** Runs a frame of `Game::run` now; headless, as many as fit in a slice of time. */
    runFrame() {
        if (!this.loop || this.state !== "running" || this.inFrame) return;
        const until = this.headless ? performance.now() + sliceMilliseconds : 0;
        this.inFrame = true;
        this.framesAtOnce = 0;
        try {
            do {
                if (!this.loop.frame()) return this.end(this.loop.finish());
            } while (performance.now() < until);
        } catch (error) {
            return this.stopFor(error);
        } finally {
            this.inFrame = false;
        }
        this.dispatchEvent(new Event("frame"));
    }

    appOpened() { ++this.openApps; }

    appClosed(status) {
        --this.openApps;
        // A game with its own callback may start another run in the same call.
        if (!this.loop) queueMicrotask(() => this.state === "running" && this.openApps === 0 && this.end(status));
    }

    /** Counts a call of `App::frame`, and says whether the browser still gets its turns. */
    countFrame() {
        if (this.framesAtOnce++ === 0 && !this.loop) {
            queueMicrotask(() => {
                this.framesAtOnce = 0;
                if (this.state === "running") this.dispatchEvent(new Event("frame"));
            });
        }
        return this.framesAtOnce <= mostFramesAtOnce;
    }

    /** Counts a frame of a game that has a `Window` and no `App`. */
    present() {
        if (this.openApps > 0 || this.countFrame()) return;
        throw new Error("A loop around Window::present would hang the browser. Run its body from emscripten_set_main_loop_arg.");
    }

    /** Stops for what was thrown: by `std::exit`, by a trap, or by one of the page's parts. */
    stopFor(error) {
        if (error.name === "ExitStatus") return this.end(error.status);
        if (this.stopped) return;
        this.fail(explain(error));
        if (error.name !== "Error" && error.stack) console.error(error.stack);
    }

    end(status) {
        if (this.stopped) return;
        this.root.dataset.status = status;
        const {error, lastLines} = this.output;
        if (status === 0) this.stop("ended", (this.headless && lastLines.join("\n")) || tr("The game has ended."));
        else this.stop("failed", error.join("\n") || tr("The game has stopped with status {status}.", {status}));
    }

    stop(state, text) {
        this.state = state;
        const choices = this.program ? linksToFiles(this.program.FS, this.request.outputs) : [];
        const again = state === "failed" ? tr("Try again") : this.steered ? tr("Run again") : tr("Play again");
        if (!this.request.refusal) choices.push(button(again, () => this.restart()));
        if (this.steered) choices.push(button(tr("Play your own game"), () => this.leaveLink()));
        this.messages.showText(text, choices);
        this.dispatchEvent(new Event("end"));
    }
}
