// Saves and recordings that the player downloads, opens, or drops onto the page. The program's side is app/transfers.hpp.
import {ask} from "./dialog.js";
import {download} from "./download.js";
import {element} from "./elements.js";
import {tr} from "./language.js";

/** In the order of `FileRequest` in platform/web/user_data.cpp, which reads and writes `transferFile`. */
const requests = ["storeValues", "hold", "release", "writeRecording", "writeSave", "check"];
const transferFile = "/tmp/transfer";
const mostMegabytes = 64;

/** "quick.backup-2 (1).save" is a file of the slot "quick". Any other gets a name that no slot has. */
function slotFileName(name) {
    const [, slot] = /^([a-z0-9_-]{1,64})(\.previous|\.backup-\d+)?( ?\(\d+\))?\.save$/.exec(name) || [];
    return slot ? `${slot}.save` : "Opened.save";
}

export class Transfers {
    constructor(page) {
        this.page = page;
        this.run = null;
        /** Takes the index of a request. It is null while no run can answer. */
        this.answer = null;
        /** The program sets it, as {failed, text}, for each request. */
        this.reply = null;
        this.isAsking = false;
        if (page.headless) return;

        const picker = element("input");
        picker.type = "file";
        picker.hidden = true;
        picker.addEventListener("change", () => {
            this.open([...picker.files]);
            picker.value = "";
        });
        page.root.append(picker);
        page.addEventListener("start", () => {
            page.addButton(() => tr("Download a save"), () => this.downloadSave());
            page.addButton(() => tr("Download the recording"), () => this.downloadRecording());
            page.addButton(() => tr("Open a save or a recording"), () => picker.click());
            if (!page.steered && this.replayed()) page.notify(tr("This run comes from a recording, and is not saved."));
        });
        // After a trap, the program cannot be trusted with another call.
        page.addEventListener("end", () => this.disconnect(this.run));

        // On the whole window: beside the game, the browser would leave the page for the file.
        const hasFiles = event => event.dataTransfer && event.dataTransfer.types.includes("Files");
        window.addEventListener("dragover", event => hasFiles(event) && event.preventDefault());
        window.addEventListener("drop", event => {
            if (!hasFiles(event) || event.defaultPrevented) return;
            event.preventDefault();
            this.open([...event.dataTransfer.files]);
        });
    }

    connect(run, answer) {
        this.run = run;
        this.answer = answer;
    }

    /** A program may start its next run before it ends the last. */
    disconnect(run) {
        if (run === this.run) this.answer = null;
    }

    /** Gives the program's warning, or throws its error. */
    request(name) {
        if (!this.answer) return "";
        this.answer(requests.indexOf(name));
        if (this.reply.failed) throw new Error(this.reply.text);
        return this.reply.text;
    }

    storeValues() {
        this.request("storeValues");
    }

    /** The bytes of the file that the program writes for a request. */
    written(request) {
        const files = this.page.program.FS;
        this.request(request);
        const bytes = files.readFile(transferFile);
        files.unlink(transferFile);
        return bytes;
    }

    /** The game stands still meanwhile. */
    async ask(text, choices) {
        if (this.isAsking) return null;
        this.isAsking = true;
        this.request("hold");
        const choice = await ask(this.page, text, choices);
        this.request("release");
        this.isAsking = false;
        return choice;
    }

    /** The name of the recording that this run plays, if any. */
    replayed() {
        const flag = this.page.flags.find(one => one.startsWith("--replay="));
        return flag && flag.slice("--replay=".length);
    }

    /** With no run to ask, the recording is as a crash leaves it: all ticks, up to and including the fatal one. */
    recording() {
        const asItStands = () => this.page.storage.recording() || (this.replayed() && this.page.program.FS.readFile(this.replayed()));
        try {
            return this.answer ? this.written("writeRecording") : asItStands();
        } catch (error) {
            return asItStands();
        }
    }

    downloadRecording() {
        const bytes = this.recording();
        if (bytes) download(`${this.page.game.name}.rec`, bytes);
        else this.page.notify(tr("This run is not recorded."));
    }

    async downloadSave() {
        const choices = this.page.storage.saves().map(({path, time, bytes, isStored}) => {
            const name = path.slice("saves/".length);
            const save = `${name}, ${new Date(time).toLocaleString()}`;
            return [isStored ? save : tr("{save} (not stored)", {save}), () => download(name, bytes)];
        });
        const downloadNow = () => download(`${this.page.game.name}.save`, this.written("writeSave"));
        if (this.answer) choices.push([tr("The game as it is now"), downloadNow]);
        if (choices.length === 0) return this.page.notify(tr("Nothing is saved yet."));
        const chosen = await this.ask(tr("Download which save?"), choices);
        try {
            if (chosen) chosen();
        } catch (error) {
            this.page.notify(tr("The game cannot be saved: {error}", {error: error.message}));
        }
    }

    async open(files) {
        if (files.length > 1) return this.page.notify(tr("Open one file at a time."));
        if (files.length === 0) return;
        const [file] = files;
        const named = text => `${file.name}: ${text.replace(`${transferFile}: `, "").replace(`${transferFile}, `, "")}`;
        try {
            if (this.page.state === "loading") throw new Error("the game is still loading");
            if (file.size > mostMegabytes << 20) throw new Error(tr("it is larger than the limit of {size} MB", {size: mostMegabytes}));
            const bytes = new Uint8Array(await file.arrayBuffer());
            const magic = String.fromCharCode(...bytes.subarray(0, 12));
            const isSave = magic === "REPRISE-SAVE";
            if (!isSave && magic !== "REPRISE-PLAY") throw new Error(tr("it is neither a save nor a recording"));
            const warning = this.check(bytes);

            const values = {file: file.name};
            const question = [isSave ? tr("Go on from {file}?", values) : tr("Play the recording {file}?", values)];
            if (warning) question.push(named(warning));
            if (!this.page.stopped) question.push(tr("What you have not saved of this run is lost."));
            if (isSave && !this.page.steered) question.push(tr("A stored save that it replaces is kept as a backup."));
            if (!await this.ask(question.join("\n"), [[isSave ? tr("Go on from it") : tr("Play it"), true]])) return;
            const name = isSave ? slotFileName(file.name) : "opened.rec";
            this.page.restart([`--${isSave ? "load" : "replay"}=${name}`], {[name]: bytes});
        } catch (error) {
            this.page.notify(named(error.message));
        }
    }

    /** Once the run has ended there is none to lose, and the next one does the checking. */
    check(bytes) {
        if (!this.answer) return "";
        const files = this.page.program.FS;
        files.writeFile(transferFile, bytes);
        try {
            return this.request("check");
        } finally {
            files.unlink(transferFile);
        }
    }
}
