// Turns the browser's events into the program's `DeviceEvent`s, and follows the focus.
import {Clipboard} from "./clipboard.js";
import {Cursor} from "./cursor.js";
import {Gamepads} from "./gamepads.js";
import {Keyboard} from "./keyboard.js";
import {Pointer} from "./pointer.js";
import {TextInput} from "./text.js";

/**
 * An event has the members of a `DeviceEvent`, with each enumerator by its name, and `x` and `y` for the position.
 * The devices exist, and listen, from the opening of the program's `Window` until the game ends.
 */
export class Input {
    constructor(page) {
        this.page = page;
        this.canvas = page.canvas;
        this.canvas.tabIndex = 0;
        this.listening = new AbortController();
        this.queue = [];
        /** What the program is reading. */
        this.polled = [];
        this.blurred = false;
        /** What the game was last told. */
        this.focused = true;
        page.addEventListener("end", () => this.close());
    }

    open() {
        this.listening = new AbortController();
        this.clipboard = new Clipboard();
        this.text = new TextInput(this);
        this.keyboard = new Keyboard(this);
        this.pointer = new Pointer(this);
        this.cursor = new Cursor(this);
        this.gamepads = new Gamepads(this);
        this.listen(window, "blur", () => this.setBlurred(true));
        this.listen(window, "focus", () => this.setBlurred(false));
        this.listen(document, "visibilitychange", () => this.updateFocus());
        if (this.isGame(document.activeElement)) this.focus();
    }

    /** Leaves the keys and the mouse to the browser again. */
    close() {
        if (!this.text || this.listening.signal.aborted) return;
        this.listening.abort();
        this.text.close();
        this.cursor.close();
    }

    listen(target, type, listener) {
        target.addEventListener(type, listener, {passive: false, signal: this.listening.signal});
    }

    add(event) {
        this.queue.push(event);
    }

    addControl(control, level, pad = 0) {
        this.add({kind: "control", control, level, pad});
    }

    /** Moves what has happened to `polled`, and gives the number of events. */
    poll() {
        // A hidden tab's last frame must hear of it, in whatever order the listeners run.
        this.updateFocus();
        this.gamepads.poll(!this.blurred && !document.hidden);
        this.polled = this.queue.splice(0);
        return this.polled.length;
    }

    /** Whether keys that are aimed at this element are the game's. The body has them when nothing else has. */
    isGame(element) {
        return [null, this.canvas, this.text.field, document.body, document.documentElement].includes(element);
    }

    /** Gives the keys to the game. */
    focus() {
        (this.text && this.text.mode === "field" ? this.text.field : this.canvas).focus({preventScroll: true});
    }

    setBlurred(blurred) {
        this.blurred = blurred;
        this.updateFocus();
    }

    updateFocus() {
        // The browser keeps the Escape that frees a captured mouse, so this is the game's only cue to pause.
        const focused = !this.blurred && !document.hidden && !this.cursor.escaped;
        if (focused === this.focused) return;
        this.focused = focused;
        if (!focused) {
            this.keyboard.release();
            this.pointer.release();
        }
        this.add({kind: "window", window: focused ? "focus_gained" : "focus_lost"});
    }
}
