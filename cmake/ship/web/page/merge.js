// Merges two versions of a stored value that two tabs wrote at once: each field gets the value that was set last.
//
// A version carries `times`, a tree of {at, members}: when a part was last replaced whole, and a Map of the same for its
// members. So no common ancestor is needed, and the order of merges does not matter. Values stay text, as JavaScript's
// numbers would round an integer of 64 bits.

const never = {at: 0, members: new Map()};
/** How long a key that was erased from a map is remembered. */
const millisecondsOfMemory = 24 * 3600 * 1000;

const latest = times => [...times.members.values()].reduce((at, member) => Math.max(at, latest(member)), times.at);
const keysOfBoth = (a, b) => new Set([...a.keys(), ...b.keys()]);

/** The texts of the members of valid JSON, by their quoted names; null if it is not an object. */
function membersOf(text) {
    if (!text || text[0] !== "{") return null;
    const members = new Map();
    for (let i = 1, depth = 0, start = 1, colon = 0; i < text.length; ++i) {
        const character = text[i];
        if (character === '"') {
            for (++i; i < text.length && text[i] !== '"'; ++i) i += text[i] === "\\" ? 1 : 0;
        } else if (character === "{" || character === "[") {
            ++depth;
        } else if (depth > 0) {
            if (character === "}" || character === "]") --depth;
        } else if (character === ":") {
            colon = i;
        } else if ((character === "," || character === "}") && colon > start) {
            members.set(text.slice(start, colon).trim(), text.slice(colon + 1, i).trim());
            start = i + 1;
        }
    }
    return members;
}

const objectOf = members => `{${[...members].map(([name, text]) => `${name}: ${text}`).join(", ")}}`;

/** The members of both, unless one is no object, or they may be two choices of a variant and `isMap` does not deny it. */
function membersOfBoth(a, b, isMap = () => false) {
    const both = [membersOf(a), membersOf(b)];
    if (both.includes(null)) return null;
    const keys = [...keysOfBoth(...both)];
    return both.every(members => members.size === 1) && keys.length === 2 && !isMap(...keys) ? null : both;
}

function noted(times, before, after, now) {
    const both = membersOfBoth(before, after);
    // The clock may have been set back.
    if (!both) return {at: Math.max(now, latest(times) + 1), members: new Map()};
    const isNeeded = ([name, member]) => both[1].has(name) || latest(member) > now - millisecondsOfMemory;
    const members = new Map([...times.members].filter(isNeeded));
    for (const name of keysOfBoth(...both)) {
        const [was, is] = both.map(side => side.get(name));
        if (was !== is) members.set(name, noted(timesOfMember(times, name), was, is, now));
    }
    return {at: times.at, members};
}

function timesOfMember(times, name) {
    const {at, members} = times.members.get(name) || never;
    return {at: Math.max(at, times.at), members};
}

/** Each is {text, times}, with no text for a member that is absent. `a` wins a tie. */
function mergeParts(a, b) {
    // Another choice would have replaced the whole.
    const isMap = (ofA, ofB) => a.times.at === b.times.at && a.times.members.has(ofA) && b.times.members.has(ofB);
    const both = a.times.members.size + b.times.members.size > 0 && membersOfBoth(a.text, b.text, isMap);
    if (!both) return latest(b.times) > latest(a.times) ? b : a;
    const texts = new Map(), members = new Map();
    let isFirst = true;
    for (const name of new Set([...keysOfBoth(...both), ...keysOfBoth(a.times.members, b.times.members)])) {
        const [first, second] = [a, b].map(({times}, i) => ({text: both[i].get(name), times: timesOfMember(times, name)}));
        const part = mergeParts(first, second);
        isFirst = isFirst && part.text === first.text && part.times === first.times;
        if (part.text !== undefined) texts.set(name, part.text);
        if (latest(part.times) > 0) members.set(name, part.times);
    }
    return isFirst ? a : {text: objectOf(texts), times: {at: Math.max(a.times.at, b.times.at), members}};
}

/** The times of the version that follows `record`, if any. `change` is what the program has written of it. */
export function timesAfter(record, change, now) {
    const members = membersOf(change);
    const from = times => noted(times, members.get('"before"'), members.get('"after"'), now);
    try {
        return from((record && record.times) || never);
    } catch (malformed) {
        return from(never);
    }
}

/** A record's value, and apart from it the members that say which migrations it has had. */
function unpack(record) {
    const text = new TextDecoder("utf-8", {fatal: true}).decode(record.bytes).trim();
    JSON.parse(text);
    const members = membersOf(text) || new Map();
    const version = [...members].filter(([name]) => ['"$version"', '"$renamed"'].includes(name));
    version.forEach(([name]) => members.delete(name));
    const isWrapped = members.has('"$stored"');
    const value = isWrapped ? members.get('"$stored"') : version.length > 0 ? objectOf(members) : text;
    return {text: value, times: record.times || never, version, isWrapped};
}

/** The {bytes, times} of both records: `newer` itself if `older` adds nothing. Null if one is damaged or of another build. */
export function mergeValues(newer, older) {
    try {
        const [a, b] = [newer, older].map(unpack);
        if (objectOf(a.version) !== objectOf(b.version)) return null;
        const merged = mergeParts(a, b);
        if (merged === a) return newer;
        const members = a.isWrapped || b.isWrapped ? [['"$stored"', merged.text]] : membersOf(merged.text);
        const text = members ? objectOf([...a.version, ...members]) : merged.text;
        return {bytes: new TextEncoder().encode(text), times: merged.times};
    } catch (malformed) {
        return null;
    }
}
