// Asks a program for its game's title and flags, by running its `main` as far as `Game::start`.
import fs from "fs";
import os from "os";
import path from "path";
import url from "url";
import vm from "vm";

const patienceMilliseconds = 30000;

/** Node.js takes a file for a module by its ending. */
async function importScript(script) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "reprise-"));
    try {
        const copy = path.join(folder, "program.mjs");
        fs.copyFileSync(script, copy);
        return (await import(url.pathToFileURL(copy))).default;
    } finally {
        fs.rmSync(folder, {recursive: true});
    }
}

/** `files` are the program's own, its WebAssembly first, each with a `name` and `bytes`. It can reach no others. */
export async function describe(script, files) {
    let title = null;
    const flags = [];
    const page = {
        describeGame: text => { title = text; },
        describeFlag: (heading, name, takes) => heading === "This game" && flags.push([name.slice("--".length), takes]),
    };
    // A player's program expects a browser.
    Object.assign(global, {window: global, document: {}});
    const said = [];
    const keep = line => said.push(line);
    const program = await (await importScript(script))({
        page, wasmBinary: files[0].bytes, thisProgram: `/game/${files[0].name}`, print: keep, printErr: keep, stdin: () => null,
    });
    program.FS.mkdir("/game");
    for (const {name, bytes} of files) {
        if (name === "lib/fribidi.wasm") program.fribidi = (await WebAssembly.instantiate(bytes)).instance.exports;
        else program.FS.writeFile(`/game/${name}`, bytes, {canOwn: true});
    }
    try {
        vm.runInNewContext("main()", {main: () => program.callMain(["--describe"])}, {timeout: patienceMilliseconds});
    } catch (error) {
        // What `main` does afterwards with a game that has not started is no matter.
        said.push(error.message);
    }
    if (title === null) throw new Error(said.pop() || "`main` did not pass its arguments to `Game::run` or `Game::start`");
    return {title, flags};
}
