// Gamepads of the standard mapping. The browser sends no events for their controls, so each frame compares them.

/** In the mapping's order. */
const buttons = [
    "pad_a", "pad_b", "pad_x", "pad_y", "pad_left_shoulder", "pad_right_shoulder", "left_trigger", "right_trigger",
    "pad_back", "pad_start", "pad_left_stick", "pad_right_stick", "pad_up", "pad_down", "pad_left", "pad_right",
    "pad_guide",
];
const axes = [
    ["left_stick_left", "left_stick_right"], ["left_stick_up", "left_stick_down"],
    ["right_stick_left", "right_stick_right"], ["right_stick_up", "right_stick_down"],
];
/** Of one effect, in milliseconds. */
const longestRumble = 5000;

/** From 0 to 1. NaN gives 0. */
const fraction = value => (value > 0 ? Math.min(value, 1) : 0);

/** Chromium and Firefox give the vendor's number, each in its own way; Safari gives only a name. */
function familyOf(id) {
    if (/Vendor: 054c|^0?54c-|DualSense|DualShock|PlayStation/i.test(id)) return "playstation";
    return /Vendor: 057e|^0?57e-|Joy-Con|^Pro Controller/i.test(id) ? "nintendo" : "xbox";
}

export class Gamepads {
    constructor(input) {
        this.input = input;
        /** By the browser's index. */
        this.pads = new Map();
        this.nextNumber = 0;
        // Chromium reports an error for merely trying what a frame may not do.
        this.allowed = !document.featurePolicy || document.featurePolicy.allowsFeature("gamepad");
    }

    connected() {
        try {
            const all = this.allowed ? [...navigator.getGamepads()] : [];
            return all.filter(gamepad => gamepad && gamepad.connected && gamepad.mapping === "standard");
        } catch (error) {
            this.allowed = false;
            return [];
        }
    }

    /** Unless the game is `focused`, nothing counts as held. */
    poll(focused) {
        const connected = this.connected();
        for (const [index, pad] of this.pads) {
            if (connected.some(gamepad => gamepad.index === index && gamepad.id === pad.id)) continue;
            this.pads.delete(index);
            this.input.add({kind: "pad_left", pad: pad.number});
        }
        for (const gamepad of connected) {
            const pad = this.pads.get(gamepad.index) || this.join(gamepad);
            pad.motors = gamepad.vibrationActuator;
            this.read(pad, focused ? gamepad : {buttons: [], axes: []});
        }
    }

    join({index, id}) {
        const pad = {id, number: this.nextNumber++, levels: new Map(), motors: null};
        this.pads.set(index, pad);
        this.input.add({kind: "pad_joined", pad: pad.number, family: familyOf(id)});
        return pad;
    }

    read(pad, gamepad) {
        const set = (control, level) => {
            if (level !== (pad.levels.get(control) || 0)) this.input.addControl(control, level, pad.number);
            pad.levels.set(control, level);
        };
        buttons.forEach((control, index) => {
            const {pressed, value} = gamepad.buttons[index] || {};
            set(control, fraction(control.endsWith("trigger") ? value : Number(pressed)));
        });
        axes.forEach(([negative, positive], index) => {
            const value = gamepad.axes[index];
            // The side that the stick leaves comes first, so that both are never down at once.
            set(value < 0 ? positive : negative, 0);
            set(value < 0 ? negative : positive, fraction(Math.abs(value)));
        });
    }

    rumble(number, strong, weak, seconds) {
        const pad = [...this.pads.values()].find(known => known.number === number);
        if (!pad || !pad.motors || !pad.motors.playEffect) return;
        const duration = fraction(1000 * seconds / longestRumble) * longestRumble;
        const effect = {duration, strongMagnitude: fraction(strong), weakMagnitude: fraction(weak)};
        pad.motors.playEffect("dual-rumble", effect).catch(() => {});
    }
}
