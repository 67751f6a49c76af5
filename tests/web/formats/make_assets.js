// usage: make_assets.js FOLDER. Writes FOLDER/plain, with PNG and WAV alone, and FOLDER/all, with each format too.
import {execFileSync} from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const [script, folder] = process.argv.slice(1);
const [plain, all] = ["plain", "all"].map(name => path.join(folder, name));
const stored = path.join(path.dirname(script), "../../compat/0.1/assets");

/** Each of `outputs` is a file's name, with ffmpeg's options for it in front. */
function ffmpeg(source, into, outputs) {
    const words = outputs.flatMap(output => output.split(" "));
    execFileSync("ffmpeg", ["-nostdin", "-y", "-v", "error", "-f", "lavfi", "-i", source, ...words], {cwd: into});
}

/** Zeros, with these bytes at these offsets. */
function sparse(size, fields) {
    const bytes = Buffer.alloc(size);
    for (const [at, field] of Object.entries(fields)) bytes.set(Buffer.from(field), Number(at));
    return bytes;
}

const picture = "testsrc=size=32x16:rate=1:duration=1", tone = "sine=sample_rate=48000:duration=0.1";
for (const made of [plain, all]) {
    fs.rmSync(made, {recursive: true, force: true});
    fs.mkdirSync(made, {recursive: true});
    ffmpeg(tone, made, ["pcm.wav", "-c:a pcm_mulaw mulaw.wav"]);
    fs.copyFileSync(path.join(stored, "tiles.png"), path.join(made, "tiles.png"));
}
ffmpeg(picture, all, ["a.jpg", "a.webp", "a.gif", "a.bmp", "a.tga"]);
ffmpeg(tone, all, ["-c:a libvorbis a.ogg", "a.opus", "a.flac", "a.mp3"]);
for (const name of ["hero.json", "house.ldtk", "squares.ttf", "yard.tmx"]) {
    fs.copyFileSync(path.join(stored, name), path.join(all, name));
}

const write = (name, bytes) => fs.writeFileSync(path.join(all, name), bytes);
const jpeg = fs.readFileSync(path.join(all, "a.jpg"));
const turnedRight = sparse(36, {0: [0xff, 0xe1, 0, 34], 4: "Exif\0\0II*\0\x08", 18: [1, 0, 0x12, 1, 3, 0, 1], 28: [6]});
write("turned.jpg", Buffer.concat([jpeg.subarray(0, 2), turnedRight, jpeg.subarray(2)]));
write("atlas.xml", '<TextureAtlas imagePath="tiles.png"><SubTexture name="a" x="0" y="0" width="8" height="8"/></TextureAtlas>');
// One empty frame of 4 by 4, and one empty pattern.
write("a.aseprite", sparse(144, {0: [144], 4: [0xe0, 0xa5, 1, 0, 4, 0, 4, 0, 32], 128: [16], 132: [0xfa, 0xf1]}));
write("a.mod", sparse(1084 + 1024 + 64, {43: [32, 0, 64], 950: [1], 1080: "M.K."}));
