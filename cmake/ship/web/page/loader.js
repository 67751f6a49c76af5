// Downloads the program, its assets and the files that a link names, all at once, and checks them.

const mostLinkedMegabytes = 64;

const addressOf = path => new URL(`../${path.split("/").map(encodeURIComponent).join("/")}`, import.meta.url);

/** Many hosts answer for a missing file with a page, and call that a success. */
const isHtml = bytes => /^\s*<(!doctype html|html|head|body)/i.test(new TextDecoder().decode(bytes.subarray(0, 256)));

class MissingFile extends Error {
    constructor(path, answer) { super(`${path} is missing: the server answered with ${answer}.`); }
}

/** `count` hears of each piece's size, after any decompression, and may throw to stop the download. */
async function download(path, address, options, count) {
    const response = await fetch(address, options).catch(() => {
        throw new Error(`${path} could not be downloaded. Check the connection.`);
    });
    if (response.type === "opaqueredirect") throw new MissingFile(path, "another address, which a link may not reach");
    if (!response.ok || !response.body) throw new MissingFile(path, `status ${response.status}`);
    const pieces = [];
    const reader = response.body.getReader();
    for (;;) {
        const {done, value} = await reader.read().catch(() => {
            throw new Error(`${path} is cut short: its download broke off.`);
        });
        if (done) break;
        pieces.push(value);
        count(value.length);
    }
    const bytes = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
    let at = 0;
    for (const piece of pieces) {
        bytes.set(piece, at);
        at += piece.length;
    }
    if (isHtml(bytes)) throw new MissingFile(path, "a web page");
    return bytes;
}

async function hasHash(bytes, hash) {
    // Only a secure page can hash.
    if (!crypto.subtle) return true;
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    return [...digest].map(byte => byte.toString(16).padStart(2, "0")).join("").startsWith(hash);
}

class Loader {
    constructor(page) {
        this.bar = page.messages.progress;
        this.bar.max = page.game.files.reduce((sum, file) => sum + file.size, 0);
        this.bar.value = 0;
        this.linkedBytes = 0;
        const controller = new AbortController();
        this.signal = controller.signal;
        page.addEventListener("end", () => controller.abort());
    }

    /** One of the game's files, exactly as it was shipped with these scripts. */
    async shipped({name, size, hash}, cache) {
        let received = 0;
        const bytes = await download(name, `${addressOf(name)}?v=${hash}`, {cache, signal: this.signal}, count => {
            received += count;
            this.bar.value += count;
        });
        if (received < size) throw new Error(`${name} is cut short, or of another version: it has ${received} of ${size} bytes.`);
        if (received > size || !await hasHash(bytes, hash)) throw new Error(`${name} is damaged, or of another version.`);
        return bytes;
    }

    /** A file that a link names; null if it is `optional` and missing. */
    async linked({path, optional}) {
        try {
            const options = {redirect: "manual", cache: "no-cache", signal: this.signal};
            return await download(path, addressOf(path), options, count => {
                this.linkedBytes += count;
                if (this.linkedBytes <= mostLinkedMegabytes * 2 ** 20) return;
                throw new Error(`${path} is too large: a link's files may have ${mostLinkedMegabytes} MB in all.`);
            });
        } catch (error) {
            if (optional && error instanceof MissingFile) return null;
            throw error;
        }
    }
}

function expectWebAssembly() {
    if (typeof WebAssembly !== "object") throw new Error("This browser has no WebAssembly, or it is turned off.");
    if (!WebAssembly.Tag) throw new Error("This browser's WebAssembly has no exceptions. The game needs a newer browser.");
}

function writeFile(files, path, bytes) {
    files.mkdirTree(path.replace(/\/[^/]*$/, ""));
    files.writeFile(path, bytes, {canOwn: true});
}

/** Gives the Emscripten module, ready for its `main`. Its own files are in /game, and its working folder is /files. */
export async function loadProgram(page, request) {
    expectWebAssembly();
    const loader = new Loader(page);
    // A reload may be for a bad file that the browser has cached.
    const cache = performance.getEntriesByType("navigation").some(({type}) => type === "reload") ? "no-cache" : "default";
    const shipped = page.game.files.map(file => loader.shipped(file, cache));
    const linked = request.downloads.map(file => loader.linked(file));
    const script = import("./program.js").catch(() => {
        throw new Error("The game's program.js is missing or damaged.");
    });
    const instance = Promise.all([script, shipped[0]]).then(([{default: createProgram}, wasmBinary]) => createProgram({
        wasmBinary,
        page,
        thisProgram: `/game/${page.game.files[0].name}`,
        print: line => page.output.print(line),
        printErr: line => page.output.printError(line),
        // Emscripten would open a prompt.
        stdin: () => null,
    }));
    const [program, own, others] = await Promise.all([instance, Promise.all(shipped), Promise.all(linked)]);

    const fribidi = own[page.game.files.findIndex(({name}) => name === "lib/fribidi.wasm")];
    if (fribidi) program.fribidi = (await WebAssembly.instantiate(fribidi)).instance.exports;

    const files = program.FS;
    own.forEach((bytes, index) => writeFile(files, `/game/${page.game.files[index].name}`, bytes));
    files.mkdir("/files");
    files.chdir("/files");
    others.forEach((bytes, index) => bytes && writeFile(files, `/files/${request.downloads[index].path}`, bytes));
    for (const [path, bytes] of Object.entries(request.files)) writeFile(files, `/files/${path}`, bytes);
    return program;
}
