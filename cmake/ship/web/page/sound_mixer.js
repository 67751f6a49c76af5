// The audio thread's half of the mixer: resampling, gains, fades and the limiter. It gives the same samples as
// `Mixer::mix` in src/audio, whose files explain the numbers. It is an AudioWorklet's module, so it imports nothing.

const blockFrames = 128;
const maxStep = 128;
const kernelReach = 24;
const maxReach = kernelReach * maxStep;
const kernelPointsToASample = 256;
const stretchesToAnOctave = 6;
const shortestFadeSeconds = 0.005;

function besselI0(x) {
    let sum = 1;
    let term = 1;
    for (let k = 1; k < 20; ++k) {
        term *= x * x / (4 * k * k);
        sum += term;
    }
    return sum;
}

/** The right half of a sinc under a Kaiser window. */
function sincKernel() {
    return new Float32Array(kernelReach * kernelPointsToASample + 1).map((_, i) => {
        const time = i / kernelPointsToASample;
        const angle = 2 * Math.PI * 0.4525 * time;
        const weight = besselI0(7.1 * Math.sqrt(1 - time * time / (kernelReach * kernelReach)));
        return i === 0 ? weight : weight * Math.sin(angle) / angle;
    });
}

function kernelAt(kernel, time) {
    const place = Math.abs(time) * kernelPointsToASample;
    const index = Math.floor(place);
    return index + 1 < kernel.length ? kernel[index] + (kernel[index + 1] - kernel[index]) * (place - index) : 0;
}

class Resampler {
    constructor(kernel, stretch) {
        this.taps = Math.ceil(2 * kernelReach * stretch / 4) * 4;
        this.reach = this.taps / 2;
        this.phases = Math.ceil(64 / stretch);
        this.weights = new Float32Array((this.phases + 1) * this.taps);
        for (let phase = 0; phase <= this.phases; ++phase) {
            const row = this.weights.subarray(phase * this.taps, (phase + 1) * this.taps);
            const center = this.reach - 1 + phase / this.phases;
            let sum = 0;
            for (let tap = 0; tap < this.taps; ++tap) {
                row[tap] = kernelAt(kernel, (tap - center) / stretch);
                sum += row[tap];
            }
            for (let tap = 0; tap < this.taps; ++tap) row[tap] /= sum;
        }
    }

    /** Writes `count` values, `step` apart. The first lies `fraction` after `input[reach - 1]`. */
    run(input, fraction, step, output, count) {
        const {taps, phases, weights} = this;
        for (let i = 0; i < count; ++i) {
            const position = fraction + i * step;
            const whole = position | 0;
            const phase = (position - whole) * phases;
            const row = phase | 0;
            const before = row * taps;
            const after = before + taps;
            let byBefore = 0;
            let byAfter = 0;
            for (let tap = 0; tap < taps; ++tap) {
                const sample = input[whole + tap];
                byBefore += sample * weights[before + tap];
                byAfter += sample * weights[after + tap];
            }
            output[i] = byBefore + (byAfter - byBefore) * (phase - row);
        }
    }
}

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** One sound. The program unrolls its loop, so its frames only count up. */
class Voice {
    constructor({channels, rate, first, fadesIn}) {
        this.channels = channels;
        this.rate = rate;
        this.blocks = [];
        this.end = 0;
        this.hasAll = false;
        this.position = first;
        this.fraction = 0;
        this.fade = fadesIn ? 0 : 1;
        this.controls = null;
        this.left = 0;
        this.right = 0;
    }

    append({samples, isLast}) {
        while (this.blocks.length > 0 && this.blocks[0].end + maxReach < this.position) this.blocks.shift();
        const first = this.end;
        this.end += samples.length / this.channels;
        this.blocks.push({samples, first, end: this.end});
        this.hasAll = !!isLast;
    }

    control(controls) {
        if (!this.controls) ({left: this.left, right: this.right} = controls);
        this.controls = controls;
    }

    hasEnded() {
        return (this.controls.fadeSpeed < 0 && this.fade <= 0) || (this.hasAll && this.position >= this.end);
    }

    /** Copies one channel from frame `first` on. Before the start and after the end there is silence. */
    gather(channel, first, into, count) {
        into.fill(0, 0, count);
        for (const block of this.blocks) {
            const {samples} = block;
            const offset = channel * (block.end - block.first) + first - block.first;
            const end = Math.min(count, block.end - first);
            for (let i = Math.max(0, block.first - first); i < end; ++i) into[i] = samples[offset + i];
        }
    }

    /** Adds at most `blockFrames` to the output, from its frame `at` on. With no samples at hand, it waits. */
    mixInto(output, at, wanted, mixer) {
        const step = Math.min(this.controls.pitch * this.rate / mixer.rate, maxStep);
        const resampler = mixer.resamplerFor(step);
        const playable = this.hasAll ? this.end : this.end - resampler.reach;
        const count = Math.min(wanted, Math.ceil((playable - this.position - this.fraction) / step));
        if (count <= 0) return;

        const isMuted = this.left + this.right + this.controls.left + this.controls.right === 0;
        for (let channel = 0; channel < this.channels && !isMuted; ++channel) {
            if (step === 1 && this.fraction === 0) {
                this.gather(channel, this.position, mixer.rendered[channel], count);
                continue;
            }
            const needed = Math.floor(this.fraction + (count - 1) * step) + resampler.taps;
            this.gather(channel, this.position + 1 - resampler.reach, mixer.input, needed);
            resampler.run(mixer.input, this.fraction, step, mixer.rendered[channel], count);
        }
        this.addTo(output, at, count, mixer);

        const travelled = this.fraction + count * step;
        this.position += Math.floor(travelled);
        this.fraction = travelled - Math.floor(travelled);
    }

    addTo(output, at, count, {rendered, rate}) {
        const target = this.controls;
        const gainStep = 1 / (shortestFadeSeconds * rate);
        const fadeStep = target.fadeSpeed / rate;
        const [toLeft, toRight] = output;
        const fromLeft = rendered[0];
        const fromRight = rendered[this.channels - 1];
        let {left, right, fade} = this;
        const isSteady = fade === 1 && fadeStep >= 0 && left === target.left && right === target.right;
        for (let i = 0; i < count; ++i) {
            const level = fade < 1 ? Math.sin(fade * Math.PI / 2) : 1;
            toLeft[at + i] += fromLeft[i] * left * level;
            toRight[at + i] += fromRight[i] * right * level;
            if (isSteady) continue;
            left = clamp(target.left, left - gainStep, left + gainStep);
            right = clamp(target.right, right - gainStep, right + gainStep);
            fade = clamp(fade + fadeStep, 0, 1);
        }
        this.left = left;
        this.right = right;
        this.fade = fade;
    }
}

export class Mixer {
    constructor(rate) {
        this.rate = rate;
        this.voices = new Map();
        this.kernel = sincKernel();
        this.resamplers = [];
        this.input = new Float32Array(blockFrames * maxStep + 2 * maxReach);
        this.rendered = [new Float32Array(blockFrames), new Float32Array(blockFrames)];
        this.excess = 1;
    }

    /** Obeys the calls that `Sound` has gathered. Gives the id and position of each voice under control, or -1. */
    obey(calls) {
        const positions = [];
        for (const call of calls) {
            if (call.kind === "clear") this.voices.clear();
            if (call.kind === "start") this.voices.set(call.id, new Voice(call));
            const voice = this.voices.get(call.id);
            if (call.kind === "append" && voice) voice.append(call);
            if (call.kind === "control" && voice) voice.control(call);
            if (call.kind === "control") positions.push([call.id, voice ? voice.position : -1]);
        }
        return positions;
    }

    resamplerFor(step) {
        const level = Math.ceil(Math.log2(Math.max(step, 1)) * stretchesToAnOctave);
        if (!this.resamplers[level]) this.resamplers[level] = new Resampler(this.kernel, 2 ** (level / stretchesToAnOctave));
        return this.resamplers[level];
    }

    /** Overwrites the two channels of `output` with the next frames. */
    mix(output) {
        const [left, right] = output;
        left.fill(0);
        right.fill(0);
        this.voices.forEach((voice, id) => {
            for (let at = 0; at < left.length; at += blockFrames) {
                voice.mixInto(output, at, Math.min(blockFrames, left.length - at), this);
            }
            if (voice.hasEnded()) this.voices.delete(id);
        });

        const recovery = Math.fround(1 + 4 / this.rate);
        for (let i = 0; i < left.length; ++i) {
            this.excess = Math.max(Math.fround(this.excess / recovery), Math.abs(left[i]), Math.abs(right[i]), 1);
            left[i] /= this.excess;
            right[i] /= this.excess;
        }
    }
}

/* global sampleRate */
if (typeof registerProcessor === "function") {
    registerProcessor("reprise-mixer", class extends AudioWorkletProcessor {
        constructor() {
            super();
            this.mixer = new Mixer(sampleRate);
            this.port.onmessage = ({data}) => this.port.postMessage(this.mixer.obey(data));
        }

        process(inputs, outputs) {
            this.mixer.mix(outputs[0]);
            return true;
        }
    });
}
