// How the cursor looks, and relative mouse mode by pointer lock.

/** By `CursorShape`. */
const shapes = {
    arrow: "default", hand: "pointer", crosshair: "crosshair", text: "text", move: "move",
    resize_horizontal: "ew-resize", resize_vertical: "ns-resize", wait: "wait", forbidden: "not-allowed", hidden: "none",
};
/** In the page's units. Browsers ignore a larger cursor. */
const longestSide = 128;

export class Cursor {
    constructor(input) {
        this.input = input;
        this.canvas = input.canvas;
        this.relative = false;
        /** Whether the player has freed the mouse, while the game wants it. */
        this.escaped = false;
        /** Whether the lock's end, which comes later, is the game's doing. */
        this.freeing = false;
        input.listen(document, "pointerlockchange", () => {
            // The game may have changed its mind while the browser was deciding.
            if (this.locked && !this.relative) document.exitPointerLock();
            this.escaped = this.relative && !this.locked && !this.freeing;
            this.freeing = false;
            if (!this.escaped) this.capture();
            input.updateFocus();
        });
    }

    get locked() { return document.pointerLockElement === this.canvas; }

    close() {
        this.setRelative(false);
        this.canvas.style.cursor = "";
    }

    setShape(shape) {
        this.canvas.style.cursor = shapes[shape];
    }

    /** `pixels` are RGBA, and they and the hotspot are the screen's real ones. */
    setImage(pixels, width, height, x, y) {
        const image = Object.assign(document.createElement("canvas"), {width, height});
        image.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(pixels), width, height), 0, 0);
        const url = `url("${image.toDataURL()}")`;
        const ratio = Math.max(devicePixelRatio, width / longestSide, height / longestSide);
        // The first stays where a browser does not understand the second.
        this.canvas.style.cursor = `${url} ${x} ${y}, default`;
        this.canvas.style.cursor = `image-set(${url} ${ratio}x) ${Math.floor(x / ratio)} ${Math.floor(y / ratio)}, default`;
    }

    setRelative(relative) {
        if (relative === this.relative) return;
        this.relative = relative;
        this.escaped = false;
        if (relative) return this.capture();
        this.freeing = this.locked;
        if (this.locked) document.exitPointerLock();
    }

    /** Takes the mouse, if the game wants it. The browser agrees only soon after a key or a click. */
    capture() {
        if (!this.relative || this.locked || !this.canvas.requestPointerLock) return;
        Promise.resolve(this.canvas.requestPointerLock()).catch(() => {});
    }
}
