import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import {test} from "node:test";
import {built, frames, newProfile, open, printed, reaches, root, scripts, serve} from "./harness.js";

// The probe's screen is 160 by 90, so one of its pixels is two of the page's.
const viewport = {width: 320, height: 180};
const touchScreen = {hasTouch: true, isMobile: true, deviceScaleFactor: 2};

/** The probe in a tab, or in a frame of it. */
class Probe {
    constructor(tab, frame, devtools) {
        Object.assign(this, {tab, frame, devtools, keyboard: tab.keyboard, mouse: tab.mouse});
    }

    /** Waits until each of these lines was printed, in order, and drops them with what is between. */
    async prints(...lines) {
        for (const line of lines) await printed(this.tab, {test: given => given === line, toString: () => line});
    }

    /** Gives all that was printed since the last wait. F2 marks the end. */
    async output() {
        await this.keyboard.press("F2");
        return (await this.printsAll("-f2")).filter(line => !/^[+-]f2$/.test(line));
    }

    /** Waits until all of these lines were printed, in any order. Gives all that was printed since the last wait. */
    async printsAll(...lines) {
        let all = [];
        const test = () => {
            all = [...this.tab.lines];
            return lines.every(line => all.includes(line));
        };
        await printed(this.tab, {test, toString: () => lines.join(" and ")});
        this.tab.lines.length = 0;
        return all;
    }

    /** See `obey` in the probe. */
    async ask(digit) {
        await this.keyboard.down("ControlRight");
        await this.keyboard.press(`Numpad${digit}`);
        await this.prints(`+keypad_${digit}`);
        await this.keyboard.up("ControlRight");
        await frames(this.frame, 2);
        this.tab.lines.length = 0;
    }

    key(type, options) { return this.devtools.send("Input.dispatchKeyEvent", {type, ...options}); }
    touch(type, ...touchPoints) { return this.devtools.send("Input.dispatchTouchEvent", {type, touchPoints}); }
    compose(text) { return this.devtools.send("Input.imeSetComposition", {text, selectionStart: text.length, selectionEnd: text.length}); }
    focusIsOn(selector) { return this.frame.waitForFunction(wanted => document.activeElement.matches(wanted), selector); }

    /** Whether the browser was kept from acting on a key. */
    async prevents(key) {
        await this.frame.evaluate(() => { window.onkeydown = event => { window.lastKey = event; }; });
        await this.keyboard.press(key);
        return this.frame.evaluate(() => window.lastKey.defaultPrevented);
    }
}

/** With `framed`, the game is in a frame of another origin, at (40, 20) on a long page. */
async function start(t, {options = {}, script, framed} = {}) {
    const profile = await newProfile(t, {viewport: framed ? {width: 480, height: 260} : viewport, ...options});
    if (script) await profile.addInitScript(script);
    let address = await serve(t, built("input_probe"));
    if (framed) {
        const frame = `<iframe src="${address}" style="position: absolute; left: 40px; top: 20px; border: 0" width=320 height=180>`;
        const html = `<!doctype html><link rel=icon href="data:,"><body style="width: 2000px; height: 2000px">${frame}</iframe>`;
        address = await serve(t, built("input_probe"), {"/index.html": html});
    }
    const tab = await open(profile, address);
    const frame = tab.frames().pop();
    await reaches(frame, "running");
    await frames(frame, 3);
    t.after(() => assert.deepEqual(tab.errors, []));
    return new Probe(tab, frame, await profile.newCDPSession(tab));
}

test("keys", async t => {
    const probe = await start(t);
    const {keyboard, frame} = probe;

    await t.test("each key is the control of its place", async () => {
        const named = {
            KeyA: "a", KeyZ: "z", Digit0: "digit_0", Digit1: "digit_1", Equal: "equals", Quote: "apostrophe",
            Backquote: "grave", Delete: "forward_delete", PageDown: "page_down", ArrowUp: "up", F10: "f10",
            Numpad0: "keypad_0", NumpadSubtract: "keypad_minus", NumpadEnter: "keypad_enter", ShiftRight: "right_shift",
            AltLeft: "left_alt", MetaRight: "right_super",
        };
        for (const [code, control] of Object.entries(named)) {
            await keyboard.press(code);
            await probe.prints(`+${control}`, `-${control}`);
        }
    });

    await t.test("the page's table has every key of `Control` once", async () => {
        const header = fs.readFileSync(path.join(root, "include/reprise/platform/control.hpp"), "utf8");
        const controls = /none,([^]*?)mouse_left/.exec(header)[1].match(/\w+/g);
        const table = await frame.evaluate(async address => {
            const {keys} = await import(address);
            return [...keys.values()].map(key => key.control);
        }, `/${scripts(built("input_probe"))}/keys.js`);
        assert.deepEqual(table.sort(), controls.sort());
    });

    await t.test("a key that repeats is pressed once", async () => {
        for (let i = 0; i < 3; ++i) await keyboard.down("KeyD");
        await keyboard.up("KeyD");
        assert.deepEqual(await probe.output(), ["+d", "-d"]);
    });

    await t.test("the game's keys are kept from the browser, and the browser's shortcuts are not", async () => {
        for (const key of ["Space", "Tab", "Backspace", "/", "F3", "F5", "F9", "Alt+ArrowLeft", "Control+End"])
            assert.equal(await probe.prevents(key), true, key);
        for (const key of ["F12", "Control+KeyL", "Meta+KeyL", "Control+Equal", "Control+KeyA"])
            assert.equal(await probe.prevents(key), false, key);
        await probe.output();
    });

    await t.test("Alt+Enter switches full screen, and is no key of the game's", async () => {
        for (const wanted of [true, false]) {
            await keyboard.press("Alt+Enter");
            await frame.waitForFunction(full => Boolean(document.fullscreenElement) === full, wanted);
        }
        assert.deepEqual((await probe.output()).filter(line => /enter/.test(line)), []);
    });

    await t.test("a field of the game's own HTML keeps its keys, and the release of a held one still arrives", async () => {
        await keyboard.down("KeyW");
        await frame.evaluate(() => document.body.appendChild(Object.assign(document.createElement("input"), {id: "own"})).focus());
        await keyboard.up("KeyW");
        await keyboard.type("a b");
        assert.equal(await frame.inputValue("#own"), "a b");
        await frame.evaluate(() => document.getElementById("own").remove());
        assert.deepEqual(await probe.output(), ["+w", "-w"]);
    });

    await t.test("a key whose release macOS swallows comes up with Command", async () => {
        await keyboard.down("MetaLeft");
        await probe.key("rawKeyDown", {code: "KeyK", key: "k", modifiers: 4});
        await keyboard.up("MetaLeft");
        assert.deepEqual((await probe.output()).sort(), ["+k", "+left_super", "-k", "-left_super"]);
    });

    await t.test("a hidden tab lifts its keys, and the game hears of it before it pauses", async () => {
        const setHidden = hidden => frame.evaluate(value => {
            Object.defineProperty(document, "hidden", {value, configurable: true});
            document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
        }, hidden);
        await probe.key("rawKeyDown", {code: "KeyS", key: "s"});
        await probe.prints("+s");
        await setHidden(true);
        await probe.printsAll("-s", "blurred {}");
        await setHidden(false);
        await probe.prints("focused {}");
    });

    await t.test("a key's label is learnt from its press", async () => {
        await probe.key("rawKeyDown", {code: "KeyQ", key: "й"});
        await probe.key("keyUp", {code: "KeyQ", key: "й"});
        await probe.prints('labels [{"key":"q","label":"Й"}]');
        await keyboard.press("KeyQ");
        await probe.prints("labels []");
    });

    await t.test("once the game has ended, the keys are the browser's", async () => {
        await keyboard.down("ControlRight");
        await keyboard.press("Numpad9");
        await reaches(frame, "ended");
        await keyboard.up("ControlRight");
        assert.equal(await probe.prevents("Tab"), false);
    });
});

test("the mouse, in a frame of another origin", async t => {
    const probe = await start(t, {framed: true, options: {deviceScaleFactor: 1.5}});
    const {mouse, keyboard, tab, frame} = probe;
    const cursor = () => frame.evaluate(() => getComputedStyle(document.getElementById("canvas")).cursor);

    await t.test("neither keys nor the wheel scroll the page around it", async () => {
        await mouse.move(140, 60);
        await mouse.wheel(0, 100);
        await probe.prints('pointer {"x":50,"y":20}', 'scroll {"x":0,"y":1}');
        await mouse.wheel(-100, 0);
        await probe.prints('scroll {"x":-1,"y":0}');
        for (const key of ["Space", "ArrowDown", "ArrowRight", "PageDown", "End", "Control+Numpad1", "Tab"]) await keyboard.press(key);
        await probe.prints("+space", "+down", "+right", "+page_down", "+end", "-tab");
        await frames(frame, 10);
        assert.deepEqual(await tab.evaluate(() => [scrollX, scrollY]), [0, 0]);
    });

    await t.test("all five buttons arrive, also together, and open no menu", async () => {
        await frame.evaluate(() => { window.oncontextmenu = event => { window.menu = event; }; });
        const all = [["left", 1], ["right", 2], ["middle", 4], ["back", 8], ["forward", 16]];
        let buttons = 0;
        for (const [type, sign] of [["mousePressed", "+"], ["mouseReleased", "-"]]) {
            for (const [button, bit] of all) {
                buttons ^= bit;
                await probe.devtools.send("Input.dispatchMouseEvent", {type, x: 140, y: 60, button, buttons, clickCount: 1});
                await probe.prints(`${sign}mouse_${button}`);
            }
        }
        assert.equal(await frame.evaluate(() => window.menu.defaultPrevented), true);
    });

    await t.test("a drag goes on outside the frame", async () => {
        await mouse.down();
        await mouse.move(420, 240, {steps: 2});
        await mouse.up();
        await probe.prints("+mouse_left");
        assert.deepEqual((await probe.output()).slice(-2).sort(), ["-mouse_left", 'pointer {"x":190,"y":110}']);
    });

    await t.test("a click beside the frame lifts the keys, and one in it takes the focus back", async () => {
        await keyboard.down("KeyA");
        await probe.prints("+a");
        await mouse.click(420, 100);
        await keyboard.up("KeyA");
        await probe.printsAll("-a", "blurred {}");
        await mouse.click(140, 60);
        await probe.prints("focused {}");
        await keyboard.press("KeyA");
        await probe.prints("+a", "-a");
    });

    await t.test("the cursor is hidden, a shape, or a picture at the game's scale", async () => {
        await probe.ask(0);
        assert.equal(await cursor(), "none");
        await probe.ask(1);
        assert.equal(await cursor(), "ns-resize");
        await probe.ask(2);
        const [, address] = /^image-set\(url\("(.*)"\) 1\.5(?:x|dppx)\) 2 4, default$/.exec(await cursor());
        const picture = await frame.evaluate(async source => {
            const image = await createImageBitmap(await (await fetch(source)).blob());
            const context = new OffscreenCanvas(1, 1).getContext("2d");
            context.drawImage(image, 0, 0);
            return [image.width, ...context.getImageData(0, 0, 1, 1).data];
        }, address);
        assert.deepEqual(picture, [12, 255, 128, 0, 255]);
    });

    await t.test("relative mode locks the pointer, and a player who frees it takes the focus from the game", async () => {
        const isLocked = wanted => frame.waitForFunction(locked => Boolean(document.pointerLockElement) === locked, wanted);
        await probe.ask(3);
        await isLocked(true);
        await frame.dispatchEvent("#canvas", "pointermove", {movementX: 7, movementY: -3, button: -1});
        await probe.prints('motion {"x":7,"y":-3}');
        await frame.evaluate(() => document.exitPointerLock());
        await probe.prints("blurred {}");
        await mouse.click(140, 60);
        await probe.prints("focused {}");
        await isLocked(true);
        await probe.ask(3);
        await isLocked(false);
        assert.ok(!(await probe.output()).includes("blurred {}"));
    });

    await t.test("text is copied and pasted, though the frame may not read the clipboard", async () => {
        await probe.ask(6);
        await mouse.click(200, 110);
        await probe.focusIsOn(".reprise-text");
        await keyboard.type("wasd");
        await probe.prints('name "wasd"');
        await keyboard.press("Control+KeyA");
        await keyboard.press("Control+KeyX");
        await probe.prints('name ""');
        await keyboard.press("Control+KeyV");
        await keyboard.press("Control+KeyV");
        await probe.prints('name "wasdwasd"');
    });
});

test("text", async t => {
    const probe = await start(t, {options: {permissions: ["clipboard-read", "clipboard-write"]}});
    const {keyboard, frame} = probe;
    const typed = async () => (await probe.output()).filter(line => /^text /.test(line)).map(line => JSON.parse(line.slice(5))).join("");
    const copy = text => frame.evaluate(given => navigator.clipboard.writeText(given), text);

    await t.test("the clipboard is read on request, up to its last whole character in 64 KB", async () => {
        await copy(`\b${"€".repeat(30000)}`);
        await keyboard.press("ControlRight+Numpad7");
        assert.equal(await printed(probe.tab, /^clipboard /), `clipboard {"text":"${"€".repeat(21845)}"}`);
    });

    await t.test("keys type while the game reads text, and shortcuts do not", async () => {
        await probe.ask(4);
        for (const key of ["Shift+KeyH", "KeyI", "Control+KeyB", "Enter", "Space", "Backspace"]) await keyboard.press(key);
        await probe.key("keyDown", {code: "KeyE", key: "€", text: "€", modifiers: 3});
        await probe.key("keyUp", {code: "KeyE", key: "€"});
        assert.equal(await typed(), "Hi \b€");
    });

    await t.test("a paste is typed", async () => {
        await copy("żółw 🐢");
        await keyboard.press("Control+KeyV");
        assert.equal(await typed(), "żółw 🐢");
    });

    await t.test("a text box has the hidden field over it, and a key that types is no action", async () => {
        await probe.ask(5);
        await probe.focusIsOn(".reprise-text");
        assert.deepEqual(await frame.locator(".reprise-text").boundingBox(), {x: 80, y: 90, width: 160, height: 18});
        await keyboard.press("KeyW");
        assert.deepEqual(await probe.output(), ['text "w"']);
    });

    await t.test("editing shortcuts", async () => {
        const edits = {
            "Home": "home", "Shift+End": "select_end", "Delete": "delete_forward", "Shift+ArrowLeft": "select_left",
            "Control+KeyA": "select_all", "Meta+KeyC": "copy", "Shift+Delete": "cut",
        };
        for (const [key, edit] of Object.entries(edits)) {
            await keyboard.press(key);
            await probe.prints(`edit "${edit}"`);
        }
        await probe.output();
    });

    await t.test("an input method composes, gives up, and commits once", async () => {
        await probe.key("rawKeyDown", {code: "KeyN", key: "Process", windowsVirtualKeyCode: 229});
        await probe.compose("に");
        await probe.prints('composition "に"');
        await probe.compose("");
        assert.deepEqual(await probe.output(), ['composition ""']);
        await probe.compose("にほん");
        await probe.prints('composition "にほん"');
        await keyboard.insertText("日本");
        assert.deepEqual(await probe.output(), ['text "日本"', 'composition ""']);
    });
});

test("fingers", async t => {
    const probe = await start(t, {options: touchScreen});
    const {frame, keyboard} = probe;
    const at = (x, y) => `{"x":${x},"y":${y}}`;

    await t.test("a tap is one finger, and no mouse follows it", async () => {
        await probe.tab.touchscreen.tap(100, 60);
        await probe.prints(`touched {"finger":0,"position":${at(50, 30)}}`, "-mouse_left");
        await frames(frame, 10);
        assert.deepEqual(probe.tab.lines.splice(0).filter(line => !/^lifted/.test(line)), []);
    });

    await t.test("two fingers move apart without zooming, and a new one takes the lowest free number", async () => {
        await probe.touch("touchStart", {id: 7, x: 140, y: 90}, {id: 9, x: 180, y: 90});
        for (const reach of [60, 100, 140]) await probe.touch("touchMove", {id: 7, x: 160 - reach, y: 90}, {id: 9, x: 160 + reach, y: 90});
        await probe.touch("touchEnd", {id: 7, x: 20, y: 90});
        await probe.prints(`lifted {"finger":0,"position":${at(10, 45)},"start":${at(70, 45)}}`);
        await probe.touch("touchStart", {id: 9, x: 300, y: 90}, {id: 3, x: 40, y: 160});
        await probe.prints(`touched {"finger":0,"position":${at(20, 80)}}`);
        assert.equal(await frame.evaluate(() => window.visualViewport.scale), 1);
    });

    await t.test("cancelled fingers lift where they were", async () => {
        await probe.touch("touchCancel");
        assert.deepEqual((await probe.output()).filter(line => /^lifted/.test(line)).sort(), [
            `lifted {"finger":0,"position":${at(20, 80)},"start":${at(20, 80)}}`,
            `lifted {"finger":1,"position":${at(150, 45)},"start":${at(90, 45)}}`,
        ]);
    });

    await t.test("a tap on a text field focuses the hidden one within the gesture", async () => {
        await probe.ask(6);
        await frame.evaluate(() => document.querySelector(".reprise-text").addEventListener("focus", () => {
            window.focusedIn = window.gesture;
        }));
        await frame.evaluate(() => {
            addEventListener("touchend", () => { window.gesture = "touchend"; }, true);
            addEventListener("touchend", () => { window.gesture = null; });
        });
        await probe.touch("touchStart", {x: 160, y: 90});
        await probe.focusIsOn(".reprise-text");
        await probe.touch("touchEnd");
        assert.equal(await frame.evaluate(() => window.focusedIn), "touchend");
    });

    await t.test("Android's keyboard types, erases, and corrects a word that it had finished", async () => {
        const unidentified = () => probe.key("rawKeyDown", {key: "Unidentified", windowsVirtualKeyCode: 229});
        await unidentified();
        await probe.compose("Ada");
        await keyboard.insertText("Adam");
        await probe.prints('name "Adam"');
        await unidentified();
        await frame.evaluate(() => document.execCommand("delete"));
        await probe.prints('name "Ada"');
        const end = await frame.evaluate(() => document.activeElement.value.length);
        await probe.devtools.send("Input.imeSetComposition",
            {text: "Ad", selectionStart: 2, selectionEnd: 2, replacementStart: end - 3, replacementEnd: end});
        await probe.prints('name ""');
        await keyboard.insertText("Eve");
        await probe.prints('name "Eve"');
    });

    await t.test("a keyboard that moves the hidden field's caret erases nothing", async () => {
        await frame.evaluate(() => document.activeElement.setSelectionRange(2, 2));
        await frame.waitForFunction(() => document.activeElement.selectionStart > 2);
        await keyboard.insertText("n");
        assert.equal(await printed(probe.tab, /^name /), 'name "Even"');
    });
});

test("gamepads, and a layout that the browser tells", async t => {
    const probe = await start(t, {script: () => {
        window.pads = [null, null];
        window.effects = [];
        navigator.getGamepads = () => {
            if (window.denied) throw new DOMException("denied", "SecurityError");
            return window.pads;
        };
        navigator.keyboard.getLayoutMap = async () => new Map([["KeyQ", "a"], ["KeyS", "s"], ["Minus", "ß"]]);
    }});
    const {frame} = probe;
    const plug = (id, mapping = "standard") => frame.evaluate(given => {
        const buttons = Array.from({length: 17}, () => ({pressed: false, value: 0}));
        const vibrationActuator = {playEffect: async (type, effect) => window.effects.push({type, ...effect})};
        window.pads[1] = {index: 1, connected: true, buttons, axes: [0, 0, 0, 0], vibrationActuator, ...given};
    }, {id, mapping});
    const setButton = (index, value) => frame.evaluate(([i, v]) => { window.pads[1].buttons[i] = {pressed: v > 0.1, value: v}; }, [index, value]);
    const setAxes = axes => frame.evaluate(given => { window.pads[1].axes = given; }, axes);

    await t.test("keys are labelled as in the layout", () =>
        probe.prints('labels [{"key":"q","label":"A"},{"key":"minus","label":"ß"}]'));

    await t.test("one of an unknown mapping is ignored", async () => {
        await plug("Wheel", "");
        assert.deepEqual(await probe.output(), []);
    });

    await t.test("the family comes from the name, as each browser spells it", async () => {
        const families = [
            ["Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)", "playstation"],
            ["057e-2009-Pro Controller", "nintendo"],
            ["DualSense Wireless Controller Extended Gamepad", "playstation"],
            ["Xbox Wireless Controller (STANDARD GAMEPAD Vendor: 045e Product: 054c)", "xbox"],
        ];
        for (const [id, family] of families) {
            await plug(id);
            await probe.prints(`used {"player":0,"device":"${family}"}`);
        }
    });

    await t.test("buttons, triggers and sticks", async () => {
        const buttons = "pad_a pad_b pad_x pad_y pad_left_shoulder pad_right_shoulder left_trigger right_trigger pad_back " +
            "pad_start pad_left_stick pad_right_stick pad_up pad_down pad_left pad_right pad_guide";
        for (const [index, control] of buttons.split(" ").entries()) {
            await setButton(index, 1);
            await probe.prints(`+${control}`);
            await setButton(index, 0);
        }
        // Half way between the dead zone and saturation.
        await setButton(7, 0.575);
        await probe.prints("trigger 0.5");
        await setAxes([-0.575, 0, 0, 0]);
        await probe.prints("stick 0.5");
        await setAxes([0, -1, 0, 0]);
        await probe.prints("+left_stick_up");
        await setAxes([NaN, 0, 1, 0]);
        await probe.prints("+right_stick_right");
        await setAxes([0, 0, 0, 1]);
        await probe.prints("+right_stick_down");
    });

    await t.test("rumble starts and stops", async () => {
        await frame.evaluate(() => { window.effects = []; });
        await setButton(0, 1);
        await frame.waitForFunction(() => window.effects.length > 0 && window.effects[window.effects.length - 1].duration === 0);
        const effects = await frame.evaluate(() => window.effects);
        assert.deepEqual(effects[0], {type: "dual-rumble", duration: 250, strongMagnitude: 1, weakMagnitude: 0.5});
    });

    await t.test("one that is unplugged leaves, and so does one that the browser stops giving", async () => {
        await frame.evaluate(() => { window.pads[1] = null; });
        await probe.prints('left {"player":0}');
        await plug("Pad");
        await probe.prints('joined {"player":0}');
        await frame.evaluate(() => { window.denied = true; });
        await probe.prints('left {"player":0}');
    });
});
