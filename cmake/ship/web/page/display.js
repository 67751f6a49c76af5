// The canvas's size and its WebGL context, pausing, full screen, and the tab's title and icon.
import {element} from "./elements.js";
import {tr} from "./language.js";

/** As `Activity` in the program. */
const activity = {running: 0, hiding: 1, hidden: 2, contextLost: 3};

export class Display {
    constructor(page) {
        this.page = page;
        this.canvas = page.canvas;
        this.gl = null;
        /** How often the context was restored. */
        this.restores = 0;
        this.hiding = false;
        this.pauseUntold = false;
        /** The canvas's box in real pixels. */
        this.box = {width: 0, height: 0};
        /** The last size that was asked of the drawing buffer. */
        this.applied = null;
        /** Whether full screen waits for a gesture. */
        this.wantsFullScreen = false;
        this.entering = false;
        if (page.headless) return;
        this.watchSize();
        this.watchVisibility();
        if (document.fullscreenEnabled) this.offerFullScreen();
    }

    /** Gives the WebGL 2 context, or null. A restored context knows none of its old objects: it calls `forgetObjects`. */
    openContext(forgetObjects) {
        if (this.gl) return this.gl;
        this.gl = this.canvas.getContext("webgl2", {alpha: false, depth: false, antialias: false});
        if (!this.gl) return null;
        this.setUpContext();
        this.canvas.addEventListener("webglcontextlost", event => {
            // Without this, it is never restored.
            event.preventDefault();
            if (!this.page.stopped) this.page.notify(tr("The game waits for the browser to restore its graphics."));
        });
        this.canvas.addEventListener("webglcontextrestored", () => {
            forgetObjects();
            this.setUpContext();
            this.applied = null;
            ++this.restores;
        });
        return this.gl;
    }

    setUpContext() {
        // Direct3D and Metal emulate OpenGL's convention slowly, and a quad's flat values are the same at every corner.
        const extension = this.gl.getExtension("WEBGL_provoking_vertex");
        if (extension) extension.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
    }

    get lost() { return this.gl !== null && this.gl.isContextLost(); }

    get activity() {
        if (this.hiding) return activity.hiding;
        if (document.hidden) return activity.hidden;
        return this.lost ? activity.contextLost : activity.running;
    }

    /** A game with a loop of its own gets no frame as the tab is hidden, so it learns of the pause in the next. */
    beginFrame() {
        const missed = this.pauseUntold && !this.hiding;
        this.pauseUntold = false;
        return missed ? activity.hidden : this.activity;
    }

    watchVisibility() {
        const hide = () => {
            // No tick runs while the storage is awaited, and a hidden tab gets no later frame.
            if (this.page.storage.busy) this.page.storage.whenIdle = () => document.hidden && hide();
            this.hiding = this.pauseUntold = true;
            try {
                this.page.runFrame();
            } finally {
                this.hiding = false;
            }
        };
        // On the window, so as to come after the document's listeners, which note the loss of focus.
        window.addEventListener("visibilitychange", () => document.hidden && hide());
        // Safari may leave a page without hiding it.
        window.addEventListener("pagehide", () => document.hidden || hide());
    }

    watchSize() {
        const observer = new ResizeObserver(([entry]) => this.measure(entry));
        const observe = () => {
            observer.disconnect();
            const exact = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
            observer.observe(this.canvas, {box: exact ? "device-pixel-content-box" : "content-box"});
            // Zooming or another screen changes the ratio, and may leave the box in CSS pixels as it is.
            matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", observe, {once: true});
        };
        observe();
    }

    measure({contentRect, devicePixelContentBoxSize}) {
        const [exact = {}] = devicePixelContentBoxSize || [];
        const pixels = (length, snapped) => {
            const estimate = length * devicePixelRatio;
            // The developer tools' emulation of a phone reports the pixels of the real screen.
            return Math.abs(snapped - estimate) < 1.5 ? snapped : Math.round(estimate);
        };
        this.box = {width: pixels(contentRect.width, exact.inlineSize), height: pixels(contentRect.height, exact.blockSize)};
    }

    /** The size to draw at; zero while nothing can be seen. Resizing clears the canvas, so it happens here, in a frame. */
    drawableSize() {
        const {canvas, box, gl} = this;
        if (this.activity !== activity.running || box.width === 0 || box.height === 0) return {width: 0, height: 0};
        if (this.applied === box) return canvas;
        this.applied = box;
        Object.assign(canvas, box);
        // The driver has a limit, beyond which the browser stretches a smaller buffer.
        const share = Math.min(gl.drawingBufferWidth / box.width, gl.drawingBufferHeight / box.height);
        if (share < 1) Object.assign(canvas, {width: Math.floor(box.width * share), height: Math.floor(box.height * share)});
        return canvas;
    }

    offerFullScreen() {
        const label = () => (this.fullScreen ? tr("Leave full screen") : tr("Full screen"));
        const item = this.page.addButton(label, () => this.toggleFullScreen());
        document.addEventListener("fullscreenchange", () => { item.textContent = label(); });
        const enterIfWanted = () => this.wantsFullScreen && this.setFullScreen(true);
        this.canvas.addEventListener("pointerup", enterIfWanted);
        window.addEventListener("keyup", event => event.key !== "Escape" && enterIfWanted());
        this.page.addEventListener("end", () => { this.wantsFullScreen = false; });
    }

    get fullScreen() { return document.fullscreenElement === this.page.root; }

    toggleFullScreen() { this.setFullScreen(!this.fullScreen); }

    /** A browser allows full screen only just after a gesture, so entering it may wait for the next. */
    setFullScreen(wanted) {
        this.wantsFullScreen = false;
        if (!document.fullscreenEnabled || wanted === this.fullScreen || this.entering) return;
        if (!wanted) {
            document.exitFullscreen().catch(() => {});
        } else if (navigator.userActivation && !navigator.userActivation.isActive) {
            this.wantsFullScreen = true;
        } else {
            this.entering = true;
            this.page.root.requestFullscreen({navigationUI: "hide"})
                .catch(() => { this.wantsFullScreen = true; })
                .then(() => { this.entering = false; });
        }
    }

    setTitle(title) { document.title = title; }

    /** `colors` has four bytes for each pixel. */
    setIcon(width, height, colors) {
        const picture = Object.assign(element("canvas"), {width, height});
        picture.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(colors), width, height), 0, 0);
        const link = document.querySelector("link[rel~=icon]") || document.head.appendChild(element("link"));
        Object.assign(link, {rel: "icon", type: "image/png", href: picture.toDataURL()});
    }
}
