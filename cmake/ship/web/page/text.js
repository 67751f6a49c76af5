// Typing, editing shortcuts, input methods and a phone's keyboard.
//
// A key that says what it types gives its text at once. All else goes to a hidden field, which has the focus while the
// game's text field has: only there does a browser compose, or show a keyboard. Phones edit that field in ways of their
// own, so its changes are found by comparing its text with what it was.
import {element} from "./elements.js";
import {isCharacter} from "./keys.js";
import {tr} from "./language.js";

/** A phone's Backspace does nothing in an empty field. Spaces keep its keyboard from correcting this as a word. */
const padding = " ".repeat(16);

/** The letter of a shortcut such as Ctrl+V, or "". In a layout with no Latin letters, the key's position counts. */
function shortcutLetter(event) {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return "";
    return (event.key < "\x80" ? event.key : event.code.replace("Key", "")).toLowerCase();
}

function editOf(event) {
    const {key, shiftKey} = event;
    if (key === "Home") return shiftKey ? "select_home" : "home";
    if (key === "End") return shiftKey ? "select_end" : "end";
    if (key === "Delete") return shiftKey ? "cut" : "delete_forward";
    if (key === "ArrowLeft" && shiftKey) return "select_left";
    if (key === "ArrowRight" && shiftKey) return "select_right";
    return event.shiftKey ? undefined : {a: "select_all", c: "copy", x: "cut"}[shortcutLetter(event)];
}

function types(event) {
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    return isCharacter(event.key) && !isShortcut;
}

/** Half of a surrogate pair has no UTF-8. */
const wellFormed = text => text.replace(/\p{Surrogate}/gu, "\ufffd");

/** What to type to turn one text into another. */
function difference(before, after) {
    const [old, now] = [[...before], [...after]];
    let same = 0;
    while (same < old.length && old[same] === now[same]) ++same;
    return "\b".repeat(old.length - same) + now.slice(same).join("");
}

export class TextInput {
    constructor(input) {
        this.input = input;
        this.mode = "keys";
        /** Of the game's text field, in the canvas's pixels. */
        this.area = {x: 0, y: 0, width: 0, height: 0};
        /** Whether the field has opened since a finger last came down. */
        this.opened = false;
        this.composition = "";
        this.composing = false;

        const field = this.field = element("input", "reprise-text");
        field.tabIndex = -1;
        field.hidden = true;
        field.spellcheck = false;
        for (const help of ["autocomplete", "autocapitalize", "autocorrect"]) field.setAttribute(help, "off");
        field.setAttribute("enterkeyhint", "done");
        input.page.inEachLanguage(() => field.setAttribute("aria-label", tr("Text")));
        input.page.root.append(field);
        this.reset();

        input.listen(field, "compositionstart", () => { this.composing = true; });
        input.listen(field, "compositionend", () => this.read(false, ""));
        input.listen(field, "input", event => this.read(event.isComposing && this.composing, event.data || ""));
        input.listen(document, "paste", event => input.isGame(document.activeElement) && this.paste(event));
        input.listen(document, "selectionchange", () => this.keepCaretAtEnd());
        input.listen(input.canvas, "focus", () => this.moveFocus());
        input.listen(window, "focus", () => this.moveFocus());
    }

    close() {
        this.field.remove();
    }

    setMode(mode, x, y, width, height) {
        if (mode === "field") this.place({x, y, width, height});
        if (mode === this.mode) return;
        this.mode = mode;
        this.opened = mode === "field";
        // The game may leave a field and enter it again in one frame, and iOS would not bring its keyboard back.
        queueMicrotask(() => {
            if (this.mode === "field") this.field.hidden = false;
            this.moveFocus();
            this.field.hidden = this.mode !== "field";
            this.reset();
        });
    }

    /** An input method puts its list beside the field, and a phone scrolls to it. */
    place(area) {
        this.area = area;
        const {canvas} = this.input;
        const percent = (part, whole) => `${Math.max(0, Math.min(100 * part / whole || 0, 100))}%`;
        Object.assign(this.field.style, {
            left: percent(area.x, canvas.width), width: percent(area.width, canvas.width),
            top: percent(area.y, canvas.height), height: percent(area.height, canvas.height),
        });
    }

    /** Between the canvas and the field; it takes the focus from nothing else. */
    moveFocus() {
        if (document.hasFocus() && this.input.isGame(document.activeElement)) this.input.focus();
    }

    /** The game's caret may have moved, so what the field holds no longer comes before it. */
    reset() {
        if (this.composing) return;
        this.field.value = this.known = padding;
        this.field.setSelectionRange(padding.length, padding.length);
    }

    /** A swipe on a phone's space bar moves it, and typing into the padding would count as erasing. */
    keepCaretAtEnd() {
        const {field} = this;
        const end = field.value.length;
        if (document.activeElement === field && !this.composing && field.selectionEnd < end) field.setSelectionRange(end, end);
    }

    pointerDown() {
        this.opened = false;
        this.reset();
    }

    /** iOS shows its keyboard only for a field that gets the focus during a tap. */
    tapped({x, y}) {
        const {area} = this;
        const inside = x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
        if (this.mode !== "field" || !(inside || this.opened)) return;
        this.field.blur();
        this.field.focus({preventScroll: true});
    }

    /** Whether an input method or a phone's keyboard has taken a key. */
    isForField(event) {
        if (event.target !== this.field) return false;
        return event.isComposing || event.keyCode === 229 || event.keyCode === 0 || event.key === "Dead";
    }

    /** For a key that is no `Control`. */
    keyDownElsewhere(event) {
        if (event.target !== this.field) this.keyDown(event);
    }

    /** Adds what a key types or edits. True if the browser must go on with it, to paste. */
    keyDown(event) {
        if (this.mode === "off") return false;
        if (shortcutLetter(event) === "v" || (event.key === "Insert" && event.shiftKey)) return true;
        const edit = editOf(event);
        const text = event.key === "Backspace" ? "\b" : types(event) ? event.key : "";
        if (edit) this.input.add({kind: "edit", edit});
        else if (text) this.input.add({kind: "text", text});
        if (edit || text) event.preventDefault();
        this.reset();
        return false;
    }

    paste(event) {
        if (this.mode === "off") return;
        event.preventDefault();
        this.input.clipboard.keep(event.clipboardData.getData("text/plain"));
        this.input.add({kind: "paste", text: this.input.clipboard.text});
        this.reset();
    }

    /** Tells the game how the field has changed. Android may take a finished word back, to compose it again. */
    read(composing, unfinished) {
        const composition = composing ? wellFormed(unfinished) : "";
        const {value} = this.field;
        const start = composition ? value.lastIndexOf(composition) : -1;
        const finished = start < 0 ? value : value.slice(0, start) + value.slice(start + composition.length);
        const text = wellFormed(difference(this.known, finished));
        if (text) this.input.add({kind: "text", text});
        // In the game, text ends a composition.
        if (composition !== this.composition || (text && composition))
            this.input.add({kind: "composition", text: composition});
        Object.assign(this, {known: finished, composition, composing});
        if (finished.length < padding.length) this.reset();
    }
}
