// Records what a page sends to its speakers, for sound.test.js.

/**
 * An init script, which makes `window.tap`. With `byHand` there is no AudioWorklet, as on plain HTTP, and time passes
 * only in `tap.render`. With `rate`, a context has that one whatever it asks for.
 */
export function installTap({byHand, rate}) {
    const tap = window.tap = {context: null, left: [], right: [], tick: 0, cueFrame: 0, afterCue: null};
    tap.now = () => Math.round(tap.context.currentTime * tap.context.sampleRate);
    tap.onset = from => tap.left.findIndex((sample, at) => at >= from && Math.abs(sample) > 0.002);
    const store = (at, left, right) => left.forEach((sample, i) => {
        tap.left[at + i] = sample;
        tap.right[at + i] = right[i];
    });

    const log = console.log;
    console.log = line => {
        const [kind, tick] = String(line).split(" ");
        if (kind === "tick" || kind === "cue") tap.tick = Number(tick);
        if (kind === "cue" && tap.context) tap.cueFrame = tap.now();
        // A microtask runs when the game's frame is over.
        if (kind === "cue" && tap.afterCue) queueMicrotask(tap.afterCue);
        if (kind !== "tick" || tick % 10 === 0) log(line);
    };

    const recorder = `registerProcessor("recorder", class extends AudioWorkletProcessor {
        process([[left = new Float32Array(128), right = left]]) {
            this.port.postMessage([currentFrame, left, right]);
            return true;
        }
    });`;
    const addModule = window.AudioWorklet.prototype.addModule;
    window.AudioWorklet.prototype.addModule = async function(address) {
        await addModule.call(this, `data:text/javascript,${encodeURIComponent(recorder)}`);
        return addModule.call(this, address);
    };
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function(destination) {
        if (destination !== this.context.destination) return connect.call(this, destination);
        const node = new AudioWorkletNode(this.context, "recorder");
        node.port.onmessage = ({data}) => store(...data);
        connect.call(connect.call(this, node), destination);
    };

    window.AudioContext = class extends AudioContext {
        constructor(options) {
            super({...options, sampleRate: rate || options.sampleRate});
            tap.context = this;
            tap.openedOnTick = tap.tick;
        }

        get state() { return tap.interrupted ? "interrupted" : super.state; }
        get audioWorklet() { return byHand ? undefined : super.audioWorklet; }
        resume() { return tap.interrupted ? Promise.reject(new Error("in a call")) : super.resume(); }

        createScriptProcessor(...given) {
            const node = {connect: () => tap.render = render};
            const render = async frames => {
                for (; frames > 0; frames -= 4800) {
                    const sides = [0, 1].map(() => new Float32Array(Math.min(frames, 4800)));
                    node.onaudioprocess({outputBuffer: {getChannelData: side => sides[side]}});
                    store(tap.left.length, ...sides);
                    await new Promise(requestAnimationFrame);
                }
            };
            return byHand ? node : super.createScriptProcessor(...given);
        }
    };

    // A headless browser hides no tab.
    const held = [];
    const request = window.requestAnimationFrame;
    window.requestAnimationFrame = call => request(time => (document.hidden ? held.push(call) : call(time)));
    tap.setHidden = hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        Object.defineProperty(document, "visibilityState", {value: hidden ? "hidden" : "visible", configurable: true});
        document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
        held.splice(0).forEach(call => window.requestAnimationFrame(call));
    };
}
