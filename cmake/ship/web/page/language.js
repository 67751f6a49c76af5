// The page's own texts in the game's language. The program sends them from its catalogs, once it runs.
// Each literal that is given to `tr` or `untranslated` is also in src/cli/translation/engine_messages.cpp.

let translations = new Map();

/** `text` in the game's language, with `values` in its {name} places. */
export function tr(text, values = {}) {
    const isGiven = name => Object.keys(values).includes(name);
    return (translations.get(text) || text).replace(/\{\{|\}\}|\{(\w+)\}/g, (whole, name) => {
        if (name === undefined) return whole[0];
        return isGiven(name) ? values[name] : whole;
    });
}

/** Marks a text that is given to `tr` later. */
export const untranslated = text => text;

export class Language {
    constructor(page) {
        this.page = page;
        this.arriving = new Map();
    }

    /** Of several translations of a text, the first is the nearest to the language. */
    add(text, translation) {
        if (!this.arriving.has(text)) this.arriving.set(text, translation);
    }

    /** Takes what was added in the place of the last language's. */
    set(tag) {
        translations = this.arriving;
        this.arriving = new Map();
        this.page.root.lang = tag;
        this.page.dispatchEvent(new Event("language"));
    }
}
