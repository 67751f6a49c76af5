// The audio thread's half of the mixer: resampling, fades, buses and the limiter. It gives the same samples as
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

    /** Adds at most `blockFrames` to the output. With no samples at hand, it waits. */
    mixInto(output, wanted, mixer) {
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
        this.addTo(output, count, mixer);

        const travelled = this.fraction + count * step;
        this.position += Math.floor(travelled);
        this.fraction = travelled - Math.floor(travelled);
    }

    addTo(output, count, {rendered, rate}) {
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
            toLeft[i] += fromLeft[i] * left * level;
            toRight[i] += fromRight[i] * right * level;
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

const lines = 8;
const delayLengths = [1109, 1373, 1621, 1901, 2179, 2473, 2791, 3121, 149, 401, 181, 347];

class Reverberator {
    constructor(rate) {
        this.rate = rate;
        this.delays = delayLengths.map(length => new Float32Array(length));
        this.places = new Int32Array(delayLengths.length);
        this.feedback = new Float64Array(lines);
        this.damped = new Float64Array(lines);
        this.mixed = new Float64Array(lines);
        /** What `process` takes, and then what it gives. */
        this.input = new Float64Array(2);
        this.output = new Float64Array(2);
    }

    tune({seconds, damping}) {
        this.damping = 0.85 * damping;
        let loss = 0;
        for (let i = 0; i < lines; ++i) {
            this.feedback[i] = 0.001 ** (delayLengths[i] / (seconds * this.rate));
            loss += (1 - this.feedback[i] ** 2) / lines;
        }
        this.inputGain = Math.sqrt(loss);
    }

    process() {
        const {delays, places, damped, mixed, input, output} = this;
        for (let i = lines; i < lines + 4; ++i) {
            const side = (i - lines) >> 1;
            const delayed = delays[i][places[i]];
            const fed = input[side] + 0.6 * delayed;
            delays[i][places[i]] = fed;
            input[side] = delayed - 0.6 * fed;
        }
        output[0] = output[1] = 0;
        for (let i = 0; i < lines; ++i) {
            const delayed = delays[i][places[i]];
            output[i & 1] += delayed / 2;
            damped[i] = delayed + (damped[i] - delayed) * this.damping;
            mixed[i] = damped[i] * this.feedback[i];
        }
        for (let stride = 1; stride < lines; stride *= 2) {
            for (let i = 0; i < lines; ++i) {
                if (i & stride) continue;
                const difference = mixed[i] - mixed[i + stride];
                mixed[i] += mixed[i + stride];
                mixed[i + stride] = difference;
            }
        }
        for (let i = 0; i < lines; ++i) delays[i][places[i]] = mixed[i] * Math.SQRT1_2 / 2 + input[i & 1] * this.inputGain;
        for (let i = 0; i < places.length; ++i) places[i] = places[i] + 1 < delayLengths[i] ? places[i] + 1 : 0;
    }

    clear() {
        this.delays.forEach(delay => delay.fill(0));
        this.damped.fill(0);
    }
}

const noLowPass = 20000;
const framesToSleep = 4800;
const subnormalOffset = 1e-30;

const smoothed = (value, target, rate) => (Math.abs(target - value) < 1e-6 ? target : value + (target - value) / (0.008 * rate));

class Bus {
    constructor(rate) {
        this.rate = rate;
        this.input = [new Float32Array(blockFrames), new Float32Array(blockFrames)];
        this.target = null;
        this.levels = {gain: 1, filtered: 0, logCutoff: 0, send: 0, ducked: 1};
        this.reverberator = null;
        this.frame = new Float64Array(2);
        this.band = new Float64Array(2);
        this.low = new Float64Array(2);
        this.silentFrames = framesToSleep;
        this.cuts = 0;
        this.cutsMade = 0;
        this.ringing = 1;
    }

    control(controls) {
        const {gain, cutoff, amount, ducked} = controls;
        // A context may have a lower rate than was asked for.
        const logCutoff = Math.log(Math.tan(Math.PI * Math.min(cutoff / this.rate, 0.45)));
        this.target = {gain, filtered: cutoff < noLowPass ? 1 : 0, logCutoff, send: amount, ducked};
        this.duckingStep = controls.duckingSpeed / this.rate;
        this.cuts = controls.cuts;
        if (!this.reverberator) this.cutsMade = this.cuts;
        if (amount > 0 && !this.reverberator) this.reverberator = new Reverberator(this.rate);
        if (this.reverberator) this.reverberator.tune(controls);
    }

    glide() {
        const {levels, target, rate, duckingStep} = this;
        levels.gain = smoothed(levels.gain, target.gain, rate);
        levels.filtered = smoothed(levels.filtered, target.filtered, rate);
        levels.logCutoff = smoothed(levels.logCutoff, target.logCutoff, rate);
        levels.send = smoothed(levels.send, target.send, rate);
        levels.ducked = clamp(target.ducked, levels.ducked - duckingStep, levels.ducked + duckingStep);
    }

    lowPass() {
        const {frame, levels: {filtered, logCutoff}} = this;
        const warped = filtered > 0 ? Math.exp(logCutoff) : 0;
        const scale = 1 / (1 + warped * (warped + Math.SQRT2));
        for (let side = 0; side < 2; ++side) {
            if (filtered === 0) {
                this.band[side] = 0;
                this.low[side] = frame[side];
                continue;
            }
            const band = (this.band[side] + warped * (frame[side] + subnormalOffset - this.low[side])) * scale;
            const low = this.low[side] + warped * band;
            this.band[side] = 2 * band - this.band[side];
            this.low[side] = 2 * low - this.low[side];
            frame[side] += (low - frame[side]) * filtered;
        }
    }

    addReverb() {
        const {frame, levels, reverberator} = this;
        if (this.cuts !== this.cutsMade) this.ringing -= 1 / (0.01 * this.rate);
        if (this.ringing <= 0) {
            reverberator.clear();
            this.cutsMade = this.cuts;
            this.ringing = 1;
        }
        for (let side = 0; side < 2; ++side) reverberator.input[side] = frame[side] * levels.send + subnormalOffset;
        reverberator.process();
        for (let side = 0; side < 2; ++side) frame[side] += reverberator.output[side] * this.ringing;
    }

    /** Works on the first `count` frames of its input, in place. */
    process(count) {
        const {frame, levels, reverberator, input: [left, right]} = this;
        for (let i = 0; i < count; ++i) {
            const hasInput = left[i] !== 0 || right[i] !== 0;
            if (this.silentFrames >= framesToSleep) {
                if (!hasInput) continue;
                Object.assign(levels, this.target);
                this.cutsMade = this.cuts;
                this.ringing = 1;
            }
            this.glide();
            frame[0] = left[i];
            frame[1] = right[i];
            this.lowPass();
            if (reverberator) this.addReverb();
            left[i] = frame[0] * levels.gain * levels.ducked;
            right[i] = frame[1] * levels.gain * levels.ducked;

            this.silentFrames = hasInput || Math.abs(frame[0]) + Math.abs(frame[1]) > 1e-6 ? 0 : this.silentFrames + 1;
            if (this.silentFrames < framesToSleep) continue;
            this.band.fill(0);
            this.low.fill(0);
            if (reverberator) reverberator.clear();
        }
    }
}

export class Mixer {
    constructor(rate) {
        this.rate = rate;
        this.voices = new Map();
        this.buses = [];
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
            if (call.kind === "bus" && !this.buses[call.bus]) this.buses[call.bus] = new Bus(this.rate);
            if (call.kind === "bus") this.buses[call.bus].control(call.controls);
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

    /** Writes `count` frames, at most a block, to the output from its frame `at` on. */
    mixBlock(output, at, count) {
        const {buses} = this;
        for (const bus of buses) bus.input.forEach(side => side.fill(0));
        this.voices.forEach((voice, id) => {
            voice.mixInto(buses[voice.controls.bus].input, count, this);
            if (voice.hasEnded()) this.voices.delete(id);
        });
        const [master] = buses;
        for (let bus = 1; bus < buses.length; ++bus) {
            buses[bus].process(count);
            for (let side = 0; side < 2; ++side) {
                for (let i = 0; i < count; ++i) master.input[side][i] += buses[bus].input[side][i];
            }
        }
        master.process(count);
        for (let side = 0; side < 2; ++side) {
            for (let i = 0; i < count; ++i) output[side][at + i] = master.input[side][i];
        }
    }

    /** Overwrites the two channels of `output` with the next frames. */
    mix(output) {
        const [left, right] = output;
        left.fill(0);
        right.fill(0);
        for (let at = 0; at < left.length && this.buses.length > 0; at += blockFrames) {
            this.mixBlock(output, at, Math.min(blockFrames, left.length - at));
        }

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
