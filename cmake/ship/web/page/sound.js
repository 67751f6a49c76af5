// The page's sound: it opens an AudioContext at the first gesture, and carries the program's voices to the mixer.
import {Mixer} from "./sound_mixer.js";

/** How long a context may take to start. Sounds wait for it so long, so that the first click is heard. */
const startMilliseconds = 500;

/** Where the browser cannot tell, only an event of the player's counts as a gesture. */
const hasHadGesture = otherwise => (navigator.userActivation ? navigator.userActivation.hasBeenActive : otherwise);

/** The program calls `isOpen` on each frame, and then the methods of its `RemoteMixer`. */
export class Sound {
    constructor(page) {
        this.context = null;
        this.node = null;
        /** Gives calls to the mixer, once there is one. */
        this.send = null;
        this.calls = [];
        /** By the id of each voice that plays. */
        this.positions = new Map();
        this.lastId = 0;
        this.waitsUntil = 0;
        /** A headless run never asks for sound. */
        this.isWanted = false;
        this.listeners = new AbortController();

        const options = {capture: true, passive: true, signal: this.listeners.signal};
        for (const type of ["keydown", "pointerdown", "pointerup", "touchend", "click"]) {
            window.addEventListener(type, event => hasHadGesture(event.isTrusted) && this.wake(), options);
        }
        document.addEventListener("visibilitychange", () => this.followVisibility(), options);
        page.addEventListener("end", () => this.close(), options);
    }

    isOpen() {
        this.isWanted = true;
        // A gamepad's button sends no event, and nor does a click while the game was loading.
        if (!this.context && hasHadGesture(false)) this.wake();
        if (this.listeners.signal.aborted) return false;
        if ((this.send && this.context.state === "running") || performance.now() < this.waitsUntil) return true;
        if (this.positions.size > 0) {
            this.positions.clear();
            this.calls = [{kind: "clear"}];
            this.flush();
        }
        return false;
    }

    start(channels, rate, first, fadesIn) {
        const id = ++this.lastId;
        this.calls.push({kind: "start", id, channels, rate, first, fadesIn});
        this.positions.set(id, first);
        return id;
    }

    append(id, samples, isLast) {
        this.calls.push({kind: "append", id, samples, isLast});
    }

    control(id, left, right, pitch, fadeSpeed, bus) {
        if (!this.positions.has(id)) return -1;
        this.calls.push({kind: "control", id, left, right, pitch, fadeSpeed, bus});
        return this.positions.get(id);
    }

    controlBus(bus, controls) {
        this.calls.push({kind: "bus", bus, controls});
    }

    flush() {
        if (this.send && this.calls.length > 0) this.send(this.calls.splice(0));
    }

    takePositions(positions) {
        for (const [id, position] of positions) {
            if (position < 0) this.positions.delete(id);
            else if (this.positions.has(id)) this.positions.set(id, position);
        }
    }

    wake() {
        if (!this.isWanted || this.listeners.signal.aborted || document.hidden) return;
        if (!this.context) this.open();
        // It is refused during a phone call, and on iOS outside a gesture. The next gesture tries again.
        else if (this.context.state !== "running") this.context.resume().catch(() => {});
    }

    async open() {
        try {
            // The rate of the desktop's mixer. The browser converts it to the device's.
            this.context = new AudioContext({sampleRate: 48000, latencyHint: "interactive"});
            this.waitsUntil = performance.now() + startMilliseconds;
            // iOS may leave it suspended when an interruption is over.
            this.context.onstatechange = () => this.context.state === "suspended" && this.wake();
            this.wake();
            await this.startWorklet().catch(() => this.listeners.signal.aborted || this.startOnThisThread());
            if (this.listeners.signal.aborted) return;
            this.node.connect(this.context.destination);
            this.flush();
        } catch (error) {
            console.warn(`warning: no audio device (${error.message}); playing without sound`);
            this.close();
        }
    }

    async startWorklet() {
        await this.context.audioWorklet.addModule(new URL("./sound_mixer.js", import.meta.url));
        if (this.listeners.signal.aborted) return;
        this.node = new AudioWorkletNode(this.context, "reprise-mixer", {numberOfInputs: 0, outputChannelCount: [2]});
        const {port} = this.node;
        port.onmessage = ({data}) => this.takePositions(data);
        this.send = calls => port.postMessage(calls, calls.filter(call => call.samples).map(call => call.samples.buffer));
    }

    /** Only a secure context has AudioWorklet, and a page on plain HTTP in a LAN is none. */
    startOnThisThread() {
        console.info("There is no AudioWorklet, which needs HTTPS or localhost, so a late frame can interrupt the sound.");
        const mixer = new Mixer(this.context.sampleRate);
        this.node = this.context.createScriptProcessor(2048, 0, 2);
        this.node.onaudioprocess = ({outputBuffer}) => mixer.mix([0, 1].map(side => outputBuffer.getChannelData(side)));
        this.send = calls => this.takePositions(mixer.obey(calls));
    }

    /** The game has no frames in a hidden tab, so its voices stop where they are, and go on from there. */
    followVisibility() {
        if (!this.context) return;
        this.waitsUntil = performance.now() + startMilliseconds;
        (document.hidden ? this.context.suspend() : this.context.resume()).catch(() => {});
    }

    close() {
        this.listeners.abort();
        this.send = null;
        if (this.context) this.context.close().catch(() => {});
    }
}
