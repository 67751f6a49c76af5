// The bar under a replay. The program tells it the replay's status in each frame, and takes its requests.
import {button, element} from "./elements.js";
import {tr} from "./language.js";

/** As `replay_bar::Request::Kind` in the program. */
const kinds = {play: 0, pause: 1, seek: 2, takeOver: 3};

function clock(tick, rate) {
    const seconds = Math.floor(tick / rate);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Leaves text that is the same alone, so that it can be selected. */
function setText(part, text) {
    if (part.textContent !== text) part.textContent = text;
}

export class ReplayBar {
    constructor(page) {
        this.page = page;
        this.element = null;
        this.status = null;
        this.requests = [];
        this.resumesAfterDrag = false;
        this.onKey = event => this.useKey(event);
        page.addEventListener("end", () => this.hide());
    }

    build() {
        this.playButton = button("", () => this.toggle());
        this.playButton.className = "reprise-replay-play";
        this.slider = Object.assign(element("input"), {type: "range"});
        this.slider.addEventListener("input", () => this.seek(Number(this.slider.value)));
        this.slider.addEventListener("pointerdown", () => this.beginDrag());
        for (const type of ["pointerup", "pointercancel"]) this.slider.addEventListener(type, () => this.endDrag());
        this.time = element("span", "reprise-replay-time");
        this.tick = element("span", "reprise-replay-tick");
        const takeOver = button("", () => this.request(kinds.takeOver));
        this.page.inEachLanguage(() => {
            this.slider.setAttribute("aria-label", tr("Tick"));
            takeOver.textContent = tr("Take over");
            takeOver.title = tr("Play on from here yourself");
        });

        this.errors = element("p", "reprise-replay-errors");
        this.errors.setAttribute("role", "alert");
        this.warnings = element("p", "reprise-replay-warnings");
        const controls = element("div", "reprise-replay-controls", this.playButton, this.slider, this.time, this.tick, takeOver);
        // After a click the keys are the game's again, which the inspector needs.
        controls.addEventListener("click", event => event.detail > 0 && this.focusGame());
        this.element = element("div", "reprise-replay", element("div", "reprise-replay-notes", this.errors, this.warnings), controls);
        this.page.root.append(this.element);
        this.page.root.classList.add("reprise-replaying");
        window.addEventListener("keydown", this.onKey, {capture: true});
    }

    /** See `replay_bar::Status` in the program. */
    show(status) {
        const before = this.status;
        this.status = status;
        if (!before) this.build();
        const {first, last, tick, target, rate} = status;
        Object.assign(this.slider, {min: first, max: last, value: target});
        this.slider.setAttribute("aria-valuetext", `${clock(target - first, rate)}, tick ${target}`);
        this.playButton.setAttribute("aria-label", status.paused ? tr("Play") : tr("Pause"));
        this.element.setAttribute("aria-busy", tick !== target);
        // With fixed widths, the slider stays where it is under a finger.
        const length = clock(last - first, rate);
        this.time.style.width = `${2 * length.length + 2}ch`;
        this.tick.style.width = `${String(last).length + 4}ch`;
        setText(this.time, `${clock(tick - first, rate)} / ${length}`);
        setText(this.tick, `tick ${tick}`);
        setText(this.errors, status.errors);
        setText(this.warnings, status.warnings);
        if (status.matches && !(before && before.matches)) this.page.notify(tr("The replay matches the recording."));
    }

    hide() {
        if (!this.element) return;
        window.removeEventListener("keydown", this.onKey, {capture: true});
        this.page.root.classList.remove("reprise-replaying");
        this.element.remove();
        this.element = null;
        this.focusGame();
    }

    focusGame() { this.page.canvas.focus({preventScroll: true}); }

    request(kind, tick = 0) { this.requests.push({kind, tick}); }

    // These two change `status` at once, for more may be asked before the next frame.
    setPaused(paused) {
        this.request(paused ? kinds.pause : kinds.play);
        this.status.paused = paused;
    }

    seek(tick) {
        const target = Math.max(this.status.first, Math.min(tick, this.status.last));
        this.request(kinds.seek, target);
        this.status.target = target;
    }

    toggle() {
        const {paused, target, first, last} = this.status;
        if (paused && target === last) this.seek(first);
        this.setPaused(!paused);
    }

    beginDrag() {
        this.resumesAfterDrag = !this.status.paused;
        this.setPaused(true);
    }

    endDrag() {
        if (this.resumesAfterDrag) this.setPaused(false);
        this.resumesAfterDrag = false;
    }

    step(ticks) {
        this.setPaused(true);
        this.seek(this.status.target + ticks);
    }

    useKey(event) {
        const {first, last, target, rate, inspecting} = this.status;
        const forGame = !inspecting && (event.target === this.page.canvas || event.target === document.body);
        if (!(forGame || this.element.contains(event.target)) || event.ctrlKey || event.altKey || event.metaKey) return;
        if (event.key === " " && event.target instanceof HTMLButtonElement) return;
        // The game would keep it from moving the focus to the bar.
        if (event.key === "Tab") return event.stopPropagation();
        const action = {
            " ": () => event.repeat || this.toggle(),
            "ArrowLeft": () => this.seek(target - 5 * rate),
            "ArrowRight": () => this.seek(target + 5 * rate),
            ",": () => this.step(-1),
            ".": () => this.step(1),
            "Home": () => this.seek(first),
            "End": () => this.seek(last),
        }[event.key];
        if (!action) return;
        event.preventDefault();
        event.stopPropagation();
        action();
    }
}
