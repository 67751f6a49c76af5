// Keys, and their labels in the player's layout.
import {isCharacter, keys} from "./keys.js";

/** With Ctrl these are no shortcuts, but they scroll, as they do on the keypad. */
const scrollingKey = /^(Arrow.*| |Home|End)$/;
const modifierKey = /^(Control|Shift|Alt|Meta)(Left|Right)$/;

/** A phone's keyboard gives no codes. Its other keys arrive as text. */
const codeOf = event => event.code || (event.key === "Enter" ? "Enter" : "");

function isForBrowser(event) {
    if (event.code === "F12" || event.metaKey) return true;
    // Windows reports AltGr as Ctrl and Alt.
    return event.ctrlKey && !event.getModifierState("AltGraph") && !scrollingKey.test(event.key);
}

export class Keyboard {
    constructor(input) {
        this.input = input;
        /** The codes of the keys that are down. */
        this.held = new Set();
        this.labels = new Map();
        input.listen(window, "keydown", event => input.isGame(event.target) && this.keyDown(event));
        // The focus may have moved on since the key went down.
        input.listen(window, "keyup", event => this.keyUp(event));
        this.readLayout();
    }

    keyDown(event) {
        const {input} = this;
        const code = codeOf(event);
        input.setBlurred(false);
        this.releaseModifiers(event);
        if (input.text.isForField(event) || !keys.has(code)) return input.text.keyDownElsewhere(event);
        if (code === "F11" || (code === "Enter" && event.altKey)) {
            // Where the page may not fill the screen, the browser's own F11 still can.
            if (document.fullscreenEnabled) event.preventDefault();
            if (!event.repeat) input.page.display.toggleFullScreen();
            return;
        }
        if (code !== "Escape") input.cursor.capture();
        this.learnLabel(event);
        if (!event.repeat) this.lift(code);
        if (!this.held.has(code)) input.addControl(keys.get(code).control, 1);
        this.held.add(code);
        if (!input.text.keyDown(event) && !isForBrowser(event)) event.preventDefault();
        this.tapCapsLock(event);
    }

    keyUp(event) {
        const code = codeOf(event);
        // Alt alone would open the browser's menu.
        if (this.held.has(code) && event.key === "Alt") event.preventDefault();
        this.lift(code);
        // macOS does not tell of a key that comes up while Command is down. One that is still down repeats.
        if (event.key === "Meta") this.release(held => !modifierKey.test(held));
        this.releaseModifiers(event);
        if (this.input.isGame(event.target)) this.tapCapsLock(event);
    }

    /** macOS reports the light of Caps Lock and not the key: down as it goes on, and up as it goes off. */
    tapCapsLock(event) {
        if (event.code !== "CapsLock" || !navigator.platform.startsWith("Mac")) return;
        if (!this.held.delete("CapsLock")) this.input.addControl("caps_lock", 1);
        this.input.addControl("caps_lock", 0);
    }

    /** A system's shortcut can swallow a modifier's release, and Windows reports one release for both Shifts. */
    releaseModifiers(event) {
        if (event.getModifierState("AltGraph")) return;
        this.release(code => modifierKey.test(code) && !event.getModifierState(modifierKey.exec(code)[1]));
    }

    lift(code) {
        if (this.held.delete(code)) this.input.addControl(keys.get(code).control, 0);
    }

    release(which = () => true) {
        for (const code of [...this.held].filter(which)) this.lift(code);
    }

    async readLayout() {
        try {
            for (const [code, character] of await navigator.keyboard.getLayoutMap()) this.setLabel(code, character);
        } catch (error) {
            // Only Chromium tells, and not to a frame of another origin. Each key's first press does.
        }
    }

    learnLabel(event) {
        const modified = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock"].some(
            modifier => event.getModifierState(modifier));
        if (!modified) this.setLabel(event.code, event.key);
    }

    setLabel(code, character) {
        const key = keys.get(code);
        if (!key || !key.character || !isCharacter(character)) return;
        // The capital of "ß" is two letters.
        const capital = isCharacter(character.toUpperCase()) ? character.toUpperCase() : character;
        const text = character.toLowerCase() === key.character ? "" : capital;
        if (text === (this.labels.get(code) || "")) return;
        this.labels.set(code, text);
        this.input.add({kind: "key_label", control: key.control, text});
    }
}
