import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import {test} from "node:test";
import {newProfile, open, printed, root, scripts, serve} from "./harness.js";

// The probe is shipped twice: with an asset of each format, and with PNG and WAV alone.
const folder = name => path.join(root, "build/web/tests/web/formats", `formats_${name}-web`);
const file = (name, ending) => fs.readFileSync(path.join(folder(name), `formats_${name}${ending}`));

/** Runs one program on one's pack. Gives what it printed of each asset, and its last line. */
async function run(t, program, pack) {
    // A page knows the size and the hash of its own pack.
    const settings = name => `/${scripts(folder(name))}/game.js`;
    const [own, other] = [program, pack].map(name => fs.readFileSync(folder(name) + settings(name), "utf8"));
    const aboutPack = /-assets\.zip"[^}]*/;
    const origin = await serve(t, folder(program), {
        [`/formats_${program}-assets.zip`]: file(pack, "-assets.zip"),
        [settings(program)]: own.replace(aboutPack, other.match(aboutPack)[0]),
    });
    const tab = await open(await newProfile(t), `${origin}/?headless&seed=1&ticks=3`);
    const lines = [];
    while (!/^tick=/.test(lines[0])) lines.unshift(await printed(tab, /^(loaded|failed|tick=)/));
    assert.deepEqual(tab.errors, []);
    const assets = Object.fromEntries(lines.slice(1).map(line => line.match(/^\w+ (.*?): (.*)/).slice(1)));
    return {assets, end: lines[0]};
}

const plainAssets = {"mulaw.wav": "4800", "pcm.wav": "4800", "tiles.png": "16"};

test("a shipped game reads each format that its assets have", async t => {
    assert.deepEqual((await run(t, "all", "all")).assets, {
        ...plainAssets,
        "a.jpg": "32", "turned.jpg": "16", "a.webp": "32", "a.gif": "32", "a.bmp": "32", "a.tga": "32",
        "a.ogg": "4800", "a.opus": "4800", "a.flac": "4800", "a.mp3": "4800", "a.mod": "7",
        "a.aseprite": "1", "hero.json": "2", "atlas.xml": "1", "squares.ttf": "60", "yard.tmx": "3", "house.ldtk": "3",
    });
});

test("a shipped game lacks the libraries that its assets do not need", () => {
    const [all, plain] = [file("all", ".wasm"), file("plain", ".wasm")];
    const marks = {
        libjpeg: "Bogus marker length", libwebp: "cannot parse filter header", giflib: "Failed to read from given file",
        pugixml: "Start-end tags mismatch", FreeType: "autofitter", libopenmpt: "OpenMPT",
        Vorbis: "headers of the Vorbis", Opus: "headers of the Opus", FLAC: "headers of the FLAC",
        Tiled: "tilerendersize", LDtk: "autoLayerTiles", atlases: "SubTexture",
    };
    const libraries = program => Object.keys(marks).filter(library => program.includes(marks[library]));
    assert.deepEqual(libraries(all), Object.keys(marks));
    assert.deepEqual(libraries(plain), []);
    const hasFribidi = name => fs.existsSync(path.join(folder(name), "lib/fribidi.wasm"));
    assert.deepEqual([hasFribidi("all"), hasFribidi("plain")], [true, false]);
    const notices = ["flac", "freetype", "fribidi", "gif", "jpeg", "ogg", "openmpt", "opus", "opusfile", "vorbis", "webp"];
    const noticed = name => notices.filter(library => fs.existsSync(path.join(folder(name), `licenses/${library}.txt`)));
    assert.deepEqual([noticed("all"), noticed("plain")], [notices, []]);
    assert.ok(all.length - plain.length > 1.5e6, `${plain.length} bytes against ${all.length}`);
});

test("the readers that a game lacks do not change its hash", async t => {
    const [lean, full] = [await run(t, "plain", "plain"), await run(t, "all", "plain")];
    assert.deepEqual(lean.assets, plainAssets);
    assert.deepEqual(lean, full);
});

test("a format that was left out is an error that names the file and the remedy", async t => {
    const {assets} = await run(t, "plain", "all");
    const readers = {
        "a.jpg": "JPEG", "a.webp": "WebP", "a.gif": "GIF", "a.bmp": "BMP", "a.tga": "TGA", "a.ogg": "Ogg", "a.flac": "FLAC",
        "a.mod": "tracker modules", "a.aseprite": "Aseprite sheets", "hero.json": "JSON atlases", "yard.tmx": "XML",
        "house.ldtk": "LDtk", "squares.ttf": "TrueType and OpenType",
    };
    for (const [name, reader] of Object.entries(readers)) {
        assert.match(assets[name], new RegExp(`/${name}: this build of the game leaves out the reader of ${reader},.*ALL_FORMATS`));
    }
});
