// The program's standard output and standard error, which go to the console, and the files that it leaves.
import {tr} from "./language.js";

const linesKept = 12;

export class Output {
    constructor() {
        this.lastLines = [];
        /** The lines of the last error. */
        this.error = [];
        this.inError = false;
    }

    print(line) {
        console.log(line);
        this.lastLines = [...this.lastLines.slice(1 - linesKept), line];
    }

    printError(line) {
        if (line.startsWith("error: ")) {
            this.error = [];
            this.inError = true;
            // An error's further lines come before the program returns to the browser.
            queueMicrotask(() => { this.inError = false; });
        }
        if (!this.inError || line.startsWith("warning: ")) return console.warn(line);
        console.error(line);
        this.error.push(line);
    }
}

/** Links that download what the run has written: those of `names` that are there, and a failed run's recording. */
export function linksToFiles(files, names) {
    const written = files.readdir("/files").filter(name => names.includes(name) || /^failed-seed\d+-tick\d+\.rec$/.test(name));
    return written.map(name => Object.assign(document.createElement("a"), {
        textContent: tr("Download {file}", {file: name}),
        download: name,
        href: URL.createObjectURL(new Blob([files.readFile(`/files/${name}`)], {type: "application/octet-stream"})),
    }));
}
