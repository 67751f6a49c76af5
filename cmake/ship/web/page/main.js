// Loads the game, joins the parts of the page, and starts it.
import game from "./game.js";
import {Page} from "./page.js";

async function bytesOf(file) {
    return new Uint8Array(await (await fetch(encodeURIComponent(file))).arrayBuffer());
}

async function start() {
    const page = new Page(document.getElementById("game"), document.getElementById("canvas"));
    const program = `/game/${game.name}.wasm`;
    const wasmBinary = await bytesOf(`${game.name}.wasm`);
    const createProgram = (await import(`../${encodeURIComponent(game.name)}.js`)).default;
    page.program = await createProgram({wasmBinary, page, thisProgram: program, printErr: console.error});
    const files = page.program.FS;
    files.mkdir("/game");
    files.chdir("/game");
    files.writeFile(program, wasmBinary);
    if (game.hasAssets) files.writeFile(`${game.name}-assets.zip`, await bytesOf(`${game.name}-assets.zip`));
    const flags = [...new URLSearchParams(location.search)].map(([name, value]) => `--${name}${value && "="}${value}`);
    page.run(flags);
}

start();
