// What the page's address asks of the run. A link is a stranger's input, so only what is listed here gets through.
import {takeRequest} from "./restart.js";

/** What each of the engine's flags takes, in the words of `--help`. */
const engineFlags = [
    ["headless", ""], ["monkey", ""], ["verify", ""], ["inspect", ""],
    ["ticks", "N"], ["seed", "N"], ["rewind-memory", "N"],
    ["script", "FILE"], ["replay", "FILE"], ["load", "FILE"],
];
/** The flags that write a file, each with the only ending that its download may have. */
const outputs = new Map([
    ["record", ".rec"], ["save", ".save"], ["trace", ".jsonl"], ["dump", ".json"], ["screenshot", ".png"],
]);
const refused = new Map([
    ["user-dir", "a link cannot choose where files are kept"],
    ["assets", "a link cannot replace the game's assets"],
    ["audio", "this needs a desktop build of the game"],
    ["video", "this needs a desktop build of the game"],
]);
/** Names a file that another one needs, such as a map's tileset. It is no flag. */
const companion = "with";
/** A game's own flag may have this name, and then takes its place. */
const language = "language";
const longestValue = 500;
const mostFiles = 64;

/** Servers differ in what else they take for a way up or out, so a name has no sign that any of them reads. */
const isPlainName = name => /^[^.\s~]/.test(name) && !/[\\:%<]|[.\s]$/.test(name);
const isBesidePage = path => path.split("/").every(isPlainName);
const withoutDot = path => path.replace(/^\.\//, "");

/** Gathers the flags of an address, the files to download for them, and the files that the run will write. */
class Link {
    constructor(game) {
        this.game = game;
        this.takes = new Map([[language, "TAG"], ...game.flags, ...engineFlags]);
        this.flags = [];
        this.downloads = [];
        this.outputs = [];
    }

    isFlag(name) { return this.takes.has(name) || outputs.has(name) || refused.has(name); }

    /** The engine's language flag is never stored, so with it alone the run is still the player's own. */
    steers(name) { return this.isFlag(name) && !(name === language && this.takes.get(name) === "TAG"); }

    add(name, value) {
        if (refused.has(name)) throw new Error(refused.get(name));
        if (value.length > longestValue) throw new Error(`the value has more than ${longestValue} characters`);
        if ([...value].some(character => character < " ")) throw new Error("the value has a control character");
        if (!this.isFlag(name)) return this.addFile(value);
        const takes = this.takes.get(name);
        if (outputs.has(name)) value = this.addOutput(value, outputs.get(name));
        else if (takes === "FILE") value = this.addFile(value);
        else if (takes === "TEXT") this.addText(value);

        if (takes === "" && engineFlags.some(([flag]) => flag === name)) this.addSwitch(name, value);
        else this.flags.push(takes === "" && value === "" ? `--${name}` : `--${name}=${value}`);
    }

    addSwitch(name, value) {
        if (!/^(|true|1|false|0)$/.test(value)) throw new Error(`expected true or false, found "${value}"`);
        if (value !== "false" && value !== "0") this.flags.push(`--${name}`);
    }

    addFile(value, optional = false) {
        const path = withoutDot(value);
        if (!isBesidePage(path)) throw new Error(`"${value}" is not the name of a file beside the page or below it`);
        if (this.downloads.push({path, optional}) > mostFiles) throw new Error(`a link names ${mostFiles} files at most`);
        return path;
    }

    /** A game may open any text as a file. */
    addText(text) {
        if (/^~?\/|\\|<.*\/|(^|\/)\.\.(\/|$)/.test(text)) throw new Error(`"${text}" could name a file that is not beside the page`);
        if (/\.[a-z][a-z0-9]*$/i.test(text) && isBesidePage(withoutDot(text))) this.addFile(text, true);
    }

    addOutput(value, ending) {
        if (value.includes("/") || (value && !isPlainName(value))) throw new Error(`"${value}" is not a plain file name`);
        const name = value.endsWith(ending) ? value : (value || this.game.name) + ending;
        this.outputs.push(name);
        return name;
    }
}

/** Hosts and trackers add parameters of their own, which stay in `plainAddress` and have no effect. */
function readLink(game, address) {
    const link = new Link(game);
    const plain = new URL(address);
    plain.hash = "";
    const parameters = [...plain.searchParams];
    const steered = parameters.some(([name]) => link.steers(name));
    let refusal = "";
    for (const [name, value] of parameters) {
        if (!link.isFlag(name) && !(steered && name === companion)) continue;
        if (link.steers(name) || name === companion) plain.searchParams.delete(name);
        try {
            link.add(name, value);
        } catch (error) {
            refusal = refusal || `This link cannot be followed.\n${name}: ${error.message}`;
        }
    }
    const {flags, downloads, outputs} = link;
    return {flags, downloads, outputs, files: {}, steered, refusal, plainAddress: plain.href};
}

/** What this run is to be: as its address says, or as `Page.restart` was told. */
export function readRequest(game) {
    const link = readLink(game, location.href);
    const again = takeRequest();
    if (!again) return link;
    const followsLink = !link.refusal && again.flags.some(flag => link.flags.includes(flag));
    const downloads = followsLink ? link.downloads.filter(({path}) => !Object.keys(again.files).includes(path)) : [];
    return {...link, ...again, downloads, outputs: followsLink ? link.outputs : [], refusal: ""};
}
