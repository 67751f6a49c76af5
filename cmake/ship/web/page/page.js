// What the program sees as `Module.page`. It calls for each frame; its members are the devices.
import {button, element} from "./elements.js";
import {Menu} from "./menu.js";
import {Messages} from "./messages.js";
import {leaveRequest} from "./restart.js";

/**
 * `root.dataset.state` is "loading", "running", and then "ended" or "failed". It sends the events "start", once the
 * game runs; "frame", after each one; and "end", in either of the last two states.
 */
export class Page extends EventTarget {
    constructor(root, game, request) {
        super();
        this.root = root;
        this.game = game;
        this.flags = request.flags;
        /** Whether a link has a say in this run. If so, nothing may read or write the player's stored files. */
        this.steered = request.steered;
        this.headless = this.flags.includes("--headless");
        this.program = null;
        this.looping = false;
        this.firstSteps = [];
        this.lastSteps = [];

        this.canvas = document.getElementById("canvas") || root.appendChild(element("canvas"));
        this.canvas.id = "canvas";
        this.state = "loading";
        this.messages = new Messages(this);
        this.menu = new Menu(this);
    }

    get state() { return this.root.dataset.state; }
    set state(state) { this.root.dataset.state = state; }
    get stopped() { return this.state === "ended" || this.state === "failed"; }

    /** Has `step` called, and awaited, once `program` is there and before its `main`. */
    beforeRun(step) { this.firstSteps.push(step); }
    /** Has `step` called, and awaited, before `restart` leaves the page. */
    beforeRestart(step) { this.lastSteps.push(step); }
    /** Shows a passing notice. */
    notify(text) { this.messages.notify(text); }
    /** Adds an item to the menu, and gives its element. */
    addButton(label, onClick) { return this.menu.add(label, onClick); }

    /** Stops the game, and says why. */
    fail(text) {
        if (this.stopped) return;
        console.error(text);
        this.stop("failed", text, "Try again");
    }

    /** Starts the game afresh. `files` maps names in its working folder to bytes. A steered run stays so. */
    async restart(flags, files = {}) {
        await Promise.allSettled(this.lastSteps.map(step => step()));
        try {
            leaveRequest({flags, files});
        } catch (error) {
            return this.notify(`The game cannot start again with that: ${error.message}`);
        }
        location.reload();
    }

    /** Calls the program's `main`. */
    async run() {
        for (const step of this.firstSteps) await step();
        if (this.stopped) return;
        try {
            this.end(this.program.callMain([...this.flags]));
        } catch (error) {
            // `main` ends by a trap once it has called `runLoop`.
            if (!this.looping) throw error;
        }
    }

    /** Runs a frame now, if the game is running. */
    runFrame() {
        if (this.state === "running" && !this.calls.frame()) this.end(this.calls.finish());
    }

    runLoop(headless, frame, finish) {
        this.looping = true;
        this.calls = {frame, finish};
        this.state = "running";
        this.messages.hide();
        const later = headless ? setTimeout : requestAnimationFrame;
        const next = () => {
            if (this.stopped) return;
            const until = headless ? performance.now() + 100 : 0;
            do {
                this.runFrame();
                if (this.stopped) return;
            } while (performance.now() < until);
            this.dispatchEvent(new Event("frame"));
            later(next);
        };
        later(next);
        this.dispatchEvent(new Event("start"));
    }

    end(status) {
        this.root.dataset.status = status;
        if (status === 0) this.stop("ended", "The game has ended.", "Play again");
        else this.stop("failed", `The game has stopped with status ${status}.`, "Try again");
    }

    stop(state, text, again) {
        if (this.stopped) return;
        this.state = state;
        this.messages.showText(text, [button(again, () => this.restart(this.flags))]);
        this.dispatchEvent(new Event("end"));
    }
}
