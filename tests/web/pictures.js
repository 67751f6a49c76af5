// Takes screenshots and reads their pixels, and takes the WebGL context away.

export const picture = tab => tab.screenshot({style: ".reprise-notices, .reprise-menu { display: none; }"});

/** Decodes a PNG in the tab. Gives its size, and for each row the colours as 0xRRGGBB. */
export async function decode(tab, png, wanted = null) {
    return tab.evaluate(async ([base64, wanted]) => {
        const bytes = Uint8Array.from(atob(base64), character => character.charCodeAt(0));
        const image = await createImageBitmap(new Blob([bytes]));
        const {width, height} = image;
        const context = new OffscreenCanvas(width, height).getContext("2d", {willReadFrequently: true});
        context.drawImage(image, 0, 0);
        const row = y => {
            const colors = new DataView(context.getImageData(0, y, width, 1).data.buffer);
            return Array.from({length: width}, (_, x) => colors.getUint32(4 * x) >>> 8);
        };
        return {width, height, rows: (wanted || [...Array(height).keys()]).map(row)};
    }, [png.toString("base64"), wanted]);
}

/** The lengths of the stretches of one colour in a row. */
export function stretches(row) {
    const lengths = [];
    row.forEach((color, x) => (x > 0 && color === row[x - 1] ? ++lengths[lengths.length - 1] : lengths.push(1)));
    return lengths;
}

/** What the browser has printed about WebGL. Without a GPU it reads each frame back itself, and remarks on that. */
export const webglWarnings = tab => tab.lines.filter(line => /WebGL|GL_/.test(line) && !/GPU stall due to ReadPixels/.test(line));

export const loseContext = tab => tab.evaluate(() => new Promise(lost => {
    const canvas = document.getElementById("canvas");
    window.loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    canvas.addEventListener("webglcontextlost", () => lost(), {once: true});
    window.loser.loseContext();
}));

export const restoreContext = tab => tab.evaluate(() => new Promise(restored => {
    document.getElementById("canvas").addEventListener("webglcontextrestored", () => restored(), {once: true});
    window.loser.restoreContext();
}));
