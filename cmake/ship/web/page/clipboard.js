// The clipboard. A browser gives it freely only with a paste, and takes it only soon after a key or a click.

const mostBytes = 64 << 10;

/** Chromium reports an error for merely trying what a frame may not do. */
function isAllowed(feature) {
    return Boolean(navigator.clipboard) && (!document.featurePolicy || document.featurePolicy.allowsFeature(feature));
}

export class Clipboard {
    constructor() {
        /** What was last pasted, read or written. */
        this.text = "";
        /** "idle", "reading" or "read" */
        this.state = "idle";
    }

    keep(text) {
        // In typed text, a backspace would erase.
        const clean = text.split("\b").join("").split("\0").join("");
        const bytes = new Uint8Array(mostBytes);
        const {written} = new TextEncoder().encodeInto(clean, bytes);
        this.text = new TextDecoder("utf-8", {ignoreBOM: true}).decode(bytes.subarray(0, written));
    }

    write(text) {
        this.keep(text);
        // Unlike `writeText`, this works in any frame, and without HTTPS.
        let copied = false;
        const copy = event => {
            event.preventDefault();
            event.clipboardData.setData("text/plain", text);
            copied = true;
        };
        document.addEventListener("copy", copy);
        document.execCommand("copy");
        document.removeEventListener("copy", copy);
        if (!copied && isAllowed("clipboard-write")) navigator.clipboard.writeText(text).catch(() => {});
    }

    /** Asks the browser, which may ask the player. Call it until it gives true. If they refuse, `text` stays. */
    fetch() {
        if (!isAllowed("clipboard-read") || !navigator.clipboard.readText) return true;
        if (this.state === "idle") {
            this.state = "reading";
            navigator.clipboard.readText().then(text => this.keep(text), () => {}).then(() => { this.state = "read"; });
        }
        if (this.state === "reading") return false;
        this.state = "idle";
        return true;
    }
}
