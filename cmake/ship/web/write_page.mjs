// usage: write_page.mjs FOLDER NAME PROGRAM.js ICON.png [PAGE]
// Writes index.html and the scripts into FOLDER, which has NAME.wasm and perhaps NAME-assets.zip.
//
// The scripts' folder is named by a hash of the whole game. So a cache can never mix the files of two versions.
import crypto from "crypto";
import fs from "fs";
import path from "path";
import url from "url";
import {describe} from "./describe.mjs";

const here = path.dirname(url.fileURLToPath(import.meta.url));
const isScriptsFolder = name => /^reprise-[0-9a-f]{12}$/.test(name);

const hashOf = (...parts) => parts.reduce((hash, part) => hash.update(part), crypto.createHash("sha256")).digest("hex").slice(0, 12);
const escapeHtml = text => text.replace(/[&<>"]/g, character => `&#${character.charCodeAt(0)};`);

/** With spaces for its comments, so that places in it stay the same. */
const withoutComments = html => html.replace(/<!--[^]*?-->/g, comment => " ".repeat(comment.length));

/** A script or a style sheet without indentation and lines of comment, which are a quarter of its download. Lines keep their numbers. */
const compacted = source => source.replace(/^ *(\/\/.*|\/\*((?!\*\/)[^])*\*\/$)?/gm, dropped => dropped.replace(/.+/g, ""));

/** Copies a game's own folder, less its hidden files and editors' backups. */
function copyFolder(from, to, taken = []) {
    fs.mkdirSync(to, {recursive: true});
    for (const name of fs.readdirSync(from).filter(entry => !/^\.|~$/.test(entry))) {
        const source = path.join(from, name);
        if (taken.includes(name) || isScriptsFolder(name)) throw new Error(`${source}: the game has a file of that name; rename it`);
        if (fs.statSync(source).isDirectory()) copyFolder(source, path.join(to, name));
        else fs.writeFileSync(path.join(to, name), fs.readFileSync(source));
    }
}

function expectLinkedFiles(file, html, folder) {
    for (const [, address] of html.matchAll(/<(?:link|script|img)\b[^>]*?\s(?:href|src)\s*=\s*["']([^"'?#]+)/gi)) {
        if (/^([a-z][a-z0-9+.-]*:|\/|\.\.\/)|[&$]/i.test(address)) continue;
        if (fs.existsSync(new URL(address, url.pathToFileURL(folder + path.sep)))) continue;
        throw new Error(`${file}: "${address}" would be missing; give PAGE a folder that holds index.html and its files`);
    }
}

/** Gives the HTML of `page`, which is a file or a folder, and copies the rest of a folder. */
function takePage(page, folder, taken) {
    const isFolder = fs.statSync(page).isDirectory();
    const file = isFolder ? path.join(page, "index.html") : page;
    if (isFolder && (fs.existsSync(path.join(page, "CMakeLists.txt")) || !path.relative(page, folder).startsWith(".."))) {
        throw new Error(`${page}: all of PAGE is published, and this has the game's source or build; give the page a folder of its own`);
    }
    if (!fs.existsSync(file)) throw new Error(`${page}: the folder has no index.html`);
    const bytes = fs.readFileSync(file);
    if (!Buffer.from(bytes.toString()).equals(bytes)) throw new Error(`${file}: it is not UTF-8`);
    const html = bytes.toString().replace(/^\uFEFF/, "");
    if (!/<[^>]*\sid\s*=\s*["']?game["'\s>]/i.test(withoutComments(html))) {
        throw new Error(`${file}: it has no place for the game; add <div id="game"></div>`);
    }
    if (isFolder) copyFolder(page, folder, taken);
    expectLinkedFiles(file, withoutComments(html), folder);
    return html;
}

/** Adds what loads the game, and what the page lacks, before the page's own styles. */
function completeHtml(html, title, scripts, modules) {
    const bare = withoutComments(html);
    const head = bare.split(/<body\b/i)[0];
    const charset = /<meta\s+charset[^>]*>/i;
    const boot = fs.readFileSync(path.join(here, "boot.js"), "utf8").replace(/^\/\/.*\n/, "");
    const lines = [
        charset.test(head) || '<meta charset="utf-8">',
        /name\s*=\s*["']?viewport/i.test(head) || '<meta name="viewport" content="width=device-width, initial-scale=1">',
        /<title\b/i.test(head) || `<title>${escapeHtml(title)}</title>`,
        /rel\s*=\s*["']?(shortcut )?icon/i.test(head) || `<link rel="icon" href="${scripts}/icon.png">`,
        `<link rel="stylesheet" href="${scripts}/page.css">`,
        ...modules.map(name => `<link rel="modulepreload" href="${scripts}/${name}">`),
        `<script data-main="${scripts}/main.js">\n${boot}</script>`,
    ].filter(line => line !== true);
    const start = [charset, /<head\b[^>]*>/i, /<html\b[^>]*>/i, /<!doctype[^>]*>/i, /^/].map(tag => tag.exec(head)).find(Boolean);
    const at = start.index + start[0].length;
    return `${html.slice(0, at)}\n${lines.join("\n")}${html.slice(at)}`;
}

async function writePage(folder, name, program, icon, page) {
    const ownNames = [`${name}.wasm`, `${name}-assets.zip`, "lib/fribidi.wasm"];
    const files = ownNames.filter(file => fs.existsSync(path.join(folder, file)))
        .map(file => ({name: file, bytes: fs.readFileSync(path.join(folder, file))}));
    const html = takePage(page || path.join(here, "index.html"), folder, ownNames);
    const listed = files.map(({name, bytes}) => ({name, size: bytes.length, hash: hashOf(bytes)}));
    const {title, flags} = await describe(program, files).catch(error => {
        console.warn(`warning: ${name} did not tell its title and flags, so its page has neither: ${error.message}`);
        return {title: name, flags: []};
    });

    const contents = new Map(fs.readdirSync(path.join(here, "page")).filter(file => /^[^.].*\.(js|css)$/.test(file))
        .map(file => [file, compacted(fs.readFileSync(path.join(here, "page", file), "utf8"))]));
    const game = JSON.stringify({name, title, flags, files: listed});
    contents.set("game.js", `export default {...${game}, icon: new URL("icon.png", import.meta.url).href};\n`);
    contents.set("program.js", fs.readFileSync(program));
    contents.set("icon.png", fs.readFileSync(icon));

    const scripts = `reprise-${hashOf(...contents.values())}`;
    for (const old of fs.readdirSync(folder).filter(isScriptsFolder)) fs.rmSync(path.join(folder, old), {recursive: true});
    fs.mkdirSync(path.join(folder, scripts));
    for (const [file, bytes] of contents) fs.writeFileSync(path.join(folder, scripts, file), bytes);
    const modules = [...contents.keys()].filter(file => file.endsWith(".js"));
    fs.writeFileSync(path.join(folder, "index.html"), completeHtml(html, title, scripts, modules));
}

// The program may have set a status, or a timer.
writePage(...process.argv.slice(2)).then(() => process.exit(0), error => {
    console.error(`error: ${error.message}`);
    process.exit(2);
});
