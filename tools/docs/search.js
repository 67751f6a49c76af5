// Searches the names and comments of the API, and the sections of the manual. It needs no server.
// Each page loads this after `searchEntries`, which build.py writes.
/* global searchEntries */

// Finds a word at the start of a word, or of a part of a name: "ray" is in "cast_ray" and "RayHit", but not in "array".
function findWord(text, word) {
    const lower = text.toLowerCase();
    for (let at = lower.indexOf(word); at >= 0; at = lower.indexOf(word, at + 1)) {
        if (at === 0 || !/[a-z]/i.test(text[at - 1]) || /[a-z][A-Z]/.test(text.substr(at - 1, 2))) return at;
    }
    return -1;
}

// 0 if a word is missing. A whole name beats a part of a name, which beats the text.
function scoreOf(entry, words) {
    const lastName = entry.name.split("::").pop().toLowerCase();
    let score = 0;
    for (const word of words) {
        if (lastName === word) score += ["variable", "enumerator"].includes(entry.kind) ? 6 : 10;
        else if (findWord(entry.name, word) >= 0) score += findWord(lastName, word) >= 0 ? 5 : 3;
        else if (findWord(entry.text, word) >= 0) score += 1;
        else return 0;
    }
    return score + (words.length > 1 && findWord(entry.text, words.join(" ")) >= 0 ? 4 : 0);
}

function excerpt(text, word) {
    const start = text.lastIndexOf(" ", Math.max(0, findWord(text, word) - 80)) + 1;
    return (start > 1 ? "… " : "") + text.substr(start, 240) + (start + 240 < text.length ? " …" : "");
}

function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

function resultsFor(query) {
    const words = query.toLowerCase().replace(/\b(rp|reprise)::/g, "").split(/[\s.:()]+/).filter(Boolean);
    const seen = new Set(); // overloads are listed once
    const results = searchEntries
        .map(entry => ({entry, score: scoreOf(entry, words)}))
        .filter(({score}) => score > 0)
        .filter(({entry}) => !seen.has(entry.kind + entry.name) && seen.add(entry.kind + entry.name))
        .sort((a, b) => b.score - a.score);
    const rows = results.map(({entry}) =>
        element("div", {className: "result"}, element("a", {href: entry.url}, entry.name),
                element("small", {}, entry.kind), element("div", {}, excerpt(entry.text, words[0]))));
    return [element("p", {}, `${results.length} found`), ...rows.slice(0, 100)];
}

const searchResults = element("div", {id: "search-results", hidden: true});
const searchField = element("input", {id: "search-field", type: "search", placeholder: "Search manual and API"});
document.getElementById("titlearea").append(searchField, searchResults);

searchField.addEventListener("input", () => {
    searchResults.hidden = !searchField.value.trim();
    searchResults.replaceChildren(...resultsFor(searchField.value));
});
searchField.addEventListener("keydown", event => {
    if (event.key === "Enter") searchResults.querySelector("a")?.click();
});
document.addEventListener("click", event => {
    searchResults.hidden = event.target !== searchField || !searchField.value.trim();
});
