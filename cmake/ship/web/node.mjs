#!/usr/bin/env node
// usage: node.mjs PROGRAM.js [FLAGS]. Runs a developer's build for the web headless, on this machine's files.
import fs from "fs";
import path from "path";
import url from "url";

const [script, ...flags] = process.argv.slice(2);
const wasm = path.resolve(script).replace(/\.js$/, ".wasm");

let loop = null;
const page = {runLoop: (headless, frame, finish) => { loop = {frame, finish}; }};

/** The program has these folders itself. */
const ownFolders = ["dev", "proc"];

function mountFolders(files) {
    for (const name of fs.readdirSync("/")) {
        const folder = `/${name}`;
        if (ownFolders.includes(name) || !fs.lstatSync(folder).isDirectory()) continue;
        files.mkdirTree(folder);
        files.mount(files.filesystems.NODEFS, {root: folder}, folder);
    }
    files.chdir(process.cwd());
}

function run(program) {
    try {
        return program.callMain(flags);
    } catch (error) {
        // `main` ends by a trap once it has called `runLoop`.
        if (!loop) throw error;
    }
    while (loop.frame());
    return loop.finish();
}

async function start() {
    const createProgram = (await import(url.pathToFileURL(script))).default;
    const program = await createProgram({
        page, thisProgram: wasm, wasmBinary: fs.readFileSync(wasm),
        preRun: [({ENV}) => Object.assign(ENV, process.env, {_: wasm})],
    });
    const fribidi = path.join(path.dirname(wasm), "lib", "fribidi.wasm");
    if (fs.existsSync(fribidi)) program.fribidi = (await WebAssembly.instantiate(fs.readFileSync(fribidi))).instance.exports;
    mountFolders(program.FS);
    process.exitCode = run(program);
}

start();
