// The mouse, its wheel, and fingers. A pen counts as the mouse.

/** By `MouseEvent.button`, each with its bit in `MouseEvent.buttons`. */
const buttons = [["mouse_left", 1], ["mouse_middle", 4], ["mouse_right", 2], ["mouse_back", 8], ["mouse_forward", 16]];
const maxFingers = 10;
/** By `WheelEvent.deltaMode`: the pixels, lines or pages of one notch. */
const notchSizes = [100, 3, 1];

/** What the browser would do with these: select, open a menu, zoom, go back, or repeat a tap as a click. */
const unwanted = ["mousedown", "mouseup", "auxclick", "contextmenu", "touchstart", "touchmove", "touchend"];

/**
 * A notch's pixels differ between systems, but its `wheelDelta` is 120, which Chromium divides by the pixel ratio. A
 * touchpad's is thrice its pixels.
 */
function notches(delta, mode, wheelDelta) {
    const isWhole = count => Math.abs(count) > 0.5 && Math.abs(count - Math.round(count)) < 0.03;
    const count = [1, devicePixelRatio].map(ratio => -wheelDelta * ratio / 120).find(isWhole);
    return count && wheelDelta !== -3 * delta ? Math.round(count) : delta / notchSizes[mode];
}

export class Pointer {
    constructor(input) {
        const {canvas} = input;
        this.input = input;
        /** The bits of the buttons that the game holds. */
        this.held = 0;
        /** By the game's numbers: the browser's id and the last position, or null. */
        this.fingers = new Array(maxFingers).fill(null);

        input.listen(canvas, "pointerdown", () => {
            input.text.pointerDown();
            input.focus();
            input.setBlurred(false);
        });
        for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"])
            input.listen(canvas, type, event => (event.pointerType === "touch" ? this.touch(event) : this.mouse(event)));
        for (const type of unwanted) input.listen(canvas, type, event => event.cancelable && event.preventDefault());
        input.listen(canvas, "touchend", event => input.text.tapped(this.positionOf(event.changedTouches[0])));
        input.listen(canvas, "wheel", event => this.wheel(event));
    }

    /** In the canvas's real pixels. */
    positionOf({clientX, clientY}) {
        const {canvas} = this.input;
        const box = canvas.getBoundingClientRect();
        const scaled = (offset, pixels, size) => (size > 0 ? offset * pixels / size : 0);
        return {x: scaled(clientX - box.left, canvas.width, box.width), y: scaled(clientY - box.top, canvas.height, box.height)};
    }

    mouse(event) {
        const {input} = this;
        if (event.type === "pointercancel") return this.releaseButtons(0);
        if (event.type === "pointerdown") {
            if (event.isTrusted && !document.pointerLockElement) input.canvas.setPointerCapture(event.pointerId);
            input.cursor.capture();
        }
        if (!input.cursor.relative) input.add({kind: "pointer", ...this.positionOf(event)});
        else if (event.type === "pointermove" && !input.cursor.escaped)
            input.add({kind: "motion", x: event.movementX, y: event.movementY});

        // A second button's press or release comes as a move. One that went down elsewhere is not the game's.
        const [control, bit] = buttons[event.button] || [];
        if (event.buttons & bit & ~this.held) {
            this.held |= bit;
            input.addControl(control, 1);
        }
        this.releaseButtons(event.buttons);
    }

    releaseButtons(kept) {
        for (const [control, bit] of buttons) {
            if (this.held & bit & ~kept) this.input.addControl(control, 0);
        }
        this.held &= kept;
    }

    wheel(event) {
        event.preventDefault();
        // Firefox gives lines only to those who read the mode first.
        const mode = event.deltaMode;
        const x = notches(event.deltaX, mode, event.wheelDeltaX), y = notches(event.deltaY, mode, event.wheelDeltaY);
        this.input.add({kind: "scroll", x, y});
    }

    touch(event) {
        let finger = this.fingers.findIndex(known => known && known.id === event.pointerId);
        if (finger < 0 && event.type === "pointerdown") finger = this.fingers.indexOf(null);
        if (finger < 0) return;
        // A cancelled touch has no position.
        if (event.type !== "pointercancel") this.fingers[finger] = {id: event.pointerId, position: this.positionOf(event)};
        if (event.type === "pointerup" || event.type === "pointercancel") this.lift(finger);
        else this.input.add({kind: "pointer", finger, level: 1, ...this.fingers[finger].position});
    }

    lift(finger) {
        if (this.fingers[finger]) this.input.add({kind: "pointer", finger, level: 0, ...this.fingers[finger].position});
        this.fingers[finger] = null;
    }

    release() {
        this.releaseButtons(0);
        for (let finger = 0; finger < maxFingers; ++finger) this.lift(finger);
    }
}
