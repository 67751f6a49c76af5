import assert from "node:assert/strict";
import fs from "node:fs";
import {test} from "node:test";

// By its text, for Node.js takes a .js file outside this package for CommonJS.
const source = fs.readFileSync("cmake/ship/web/page/merge.js", "utf8");
const loading = import(`data:text/javascript,${encodeURIComponent(source)}`);

/** Merges what two tabs made of `before`. `wrap` makes a file of a value. */
async function merged(before, later, earlier, wrap = value => value) {
    const {mergeValues, timesAfter} = await loading;
    const record = (after, time) => ({
        bytes: Buffer.from(JSON.stringify(wrap(after))),
        times: timesAfter(null, JSON.stringify({before, after}), time),
    });
    const both = mergeValues(record(later, 2), record(earlier, 1));
    return both && JSON.parse(Buffer.from(both.bytes).toString());
}

test("the keys that two tabs add to a map or erase from it are merged", async () => {
    assert.deepEqual(await merged({map: {}}, {map: {x: 1}}, {map: {'",}:': 1}}), {map: {x: 1, '",}:': 1}});
    const wrap = value => ({$version: 2, $stored: value});
    assert.deepEqual(await merged({a: 1, b: 2}, {a: 3, b: 2}, {a: 1}, wrap), wrap({a: 3}));
});

test("a variant or a list that both change is the later one's", async () => {
    const before = {choice: {A: 1}, list: [], n: 0};
    const later = {choice: {B: 1}, list: [{a: 1}, 2], n: 0};
    assert.deepEqual(await merged(before, later, {choice: {C: 1}, list: [3], n: 1}), {...later, n: 1});
    assert.deepEqual(await merged(before, later, {...before, choice: {A: 2}}), later);
});

test("values that have had different migrations are not merged", async () => {
    assert.equal(await merged({a: 0}, {a: 1}, {a: 2}, value => ({$version: value.a, ...value})), null);
});
