// The part of the web's rows that runs in headless Chromium, on a shipped game that it serves on loopback.
//   browser.mjs first-frame FOLDER   prints the seconds from the request for the page until its first frame is drawn
//   browser.mjs fight FOLDER         calls `main` with each line of its input, and prints a count and what that printed
import fs from "node:fs";
import http from "node:http";
import {createRequire} from "node:module";
import path from "node:path";
import readline from "node:readline";

const [, script, mode, folder] = process.argv;
const {chromium} = createRequire(path.join(script, "../../../tests/web/package.json"))("playwright-core");
const types = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"};

/** Serves the folder, and an empty page at /blank.html. */
async function serve() {
    const server = http.createServer((request, response) => {
        const name = path.normalize(new URL(request.url, "http://host").pathname);
        fs.readFile(path.join(folder, name), (error, bytes) => {
            const type = types[path.extname(name)] || "application/octet-stream";
            response.writeHead(error && name !== "/blank.html" ? 404 : 200, {"Content-Type": type}).end(bytes);
        });
    });
    await new Promise(listening => server.listen(0, "127.0.0.1", listening));
    server.unref();
    return `http://127.0.0.1:${server.address().port}`;
}

async function firstFrame(tab, origin) {
    await tab.addInitScript(() => {
        const {drawElements, drawArrays} = WebGL2RenderingContext.prototype;
        // Reading a pixel waits until the frame has been drawn.
        const finish = context => {
            context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
            window.firstFrame = performance.now();
        };
        const watched = draw => function (...parameters) {
            Object.assign(WebGL2RenderingContext.prototype, {drawElements, drawArrays});
            queueMicrotask(() => finish(this));
            draw.apply(this, parameters);
        };
        Object.assign(WebGL2RenderingContext.prototype, {drawElements: watched(drawElements), drawArrays: watched(drawArrays)});
    });
    await tab.goto(`${origin}/index.html`);
    console.log(await (await tab.waitForFunction(() => window.firstFrame)).jsonValue() / 1000);
}

async function fight(tab, origin) {
    const scripts = fs.readdirSync(folder).find(name => name.startsWith("reprise-"));
    await tab.goto(`${origin}/blank.html`);
    await tab.evaluate(async address => {
        const bytesOf = async file => new Uint8Array(await (await fetch(file)).arrayBuffer());
        let printed = "";
        const createProgram = (await import(address)).default;
        const program = await createProgram({wasmBinary: await bytesOf("web_fight.wasm"), print: line => { printed = line; }});
        program.FS.writeFile("/assets.zip", await bytesOf("web_fight-assets.zip"));
        window.call = word => {
            printed = "";
            program.callMain([word]);
            return printed;
        };
    }, `./${scripts}/program.js`);
    let count = 0;
    for await (const word of readline.createInterface({input: process.stdin})) {
        const printed = await tab.evaluate(given => window.call(given), word);
        console.log(`answer ${++count}: ${printed};`);
    }
}

async function main() {
    const places = process.env.PATH.split(path.delimiter).map(place => path.join(place, "chromium"));
    const browser = await chromium.launch({executablePath: process.env.CHROMIUM || places.find(fs.existsSync)});
    try {
        const tab = await browser.newPage({viewport: {width: 1280, height: 720}});
        await (mode === "fight" ? fight : firstFrame)(tab, await serve());
    } finally {
        await browser.close();
    }
}

main();
