// Downloads the program and its files.

async function bytesOf(file) {
    return new Uint8Array(await (await fetch(encodeURIComponent(file))).arrayBuffer());
}

/** Gives the Emscripten module, ready for its `main`. */
export async function loadProgram(page, request) {
    const game = page.game;
    const path = `/game/${game.name}.wasm`;
    const wasmBinary = await bytesOf(`${game.name}.wasm`);
    const createProgram = (await import(`../${encodeURIComponent(game.name)}.js`)).default;
    const printErr = line => (line.startsWith("error: ") ? console.error : console.warn)(line);
    const program = await createProgram({wasmBinary, page, thisProgram: path, printErr});
    const files = program.FS;
    files.mkdir("/game");
    files.writeFile(path, wasmBinary);
    if (game.hasAssets) files.writeFile(`/game/${game.name}-assets.zip`, await bytesOf(`${game.name}-assets.zip`));
    files.mkdir("/files");
    files.chdir("/files");
    for (const [name, bytes] of Object.entries(request.files)) files.writeFile(name, bytes);
    for (const flag of request.flags) {
        const [, name] = /^--(?:replay|script|load)=(.*)/.exec(flag) || [];
        if (name && !(name in request.files)) files.writeFile(name, await bytesOf(name));
    }
    return program;
}
