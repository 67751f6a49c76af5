// FriBidi is under the LGPL, so on the web it is a module of its own, fribidi.wasm, which a player can replace.
// Whatever starts the program sets `Module.fribidi` to its exports. These are the two functions that the engine calls.
#include <emscripten.h>
#include <fribidi.h>

#include <initializer_list>

// Each argument is a pair: a number and -1, or an address and the size of the array there, which is copied to the
// module's memory and back.
// clang-format off
EM_JS(int, reprise_call_fribidi, (bool reorders, const int* pairs, int count), {
    const library = Module["fribidi"];
    if (!Module["hasFribidiStarted"]) library._initialize();
    Module["hasFribidiStarted"] = true;
    const memory = () => new Uint8Array(library.memory.buffer);
    const given = Array.from({length: count}, (_, i) => HEAP32.slice(pairs / 4 + 2 * i, pairs / 4 + 2 * i + 2));
    const passed = given.map(([value, size]) => size < 0 ? value : library.malloc(size));
    const forEachArray = act => given.forEach(([from, size], i) => size >= 0 && act(from, passed[i], size));
    if (given.some(([, size], i) => size >= 0 && !passed[i])) return 0;
    forEachArray((from, to, size) => memory().set(HEAPU8.subarray(from, from + size), to));
    const result = (reorders ? library.fribidi_reorder_line : library.fribidi_get_par_embedding_levels_ex)(...passed);
    forEachArray((from, to, size) => {
        HEAPU8.set(memory().subarray(to, to + size), from);
        library.free(to);
    });
    return result;
});
// clang-format on

namespace {

struct FribidiArgument {
    int value = 0;
    int size = -1;
};

template <class Item>
FribidiArgument fribidi_array(const Item* items, int count) {
    return items ? FribidiArgument{reinterpret_cast<int>(items), count * static_cast<int>(sizeof(Item))}
                 : FribidiArgument{};
}

FriBidiLevel call_fribidi(bool reorders, std::initializer_list<FribidiArgument> arguments) {
    const int count = static_cast<int>(arguments.size());
    return static_cast<FriBidiLevel>(reprise_call_fribidi(reorders, &arguments.begin()->value, count));
}

} // namespace

FriBidiLevel fribidi_get_par_embedding_levels_ex(const FriBidiCharType* bidi_types,
                                                 const FriBidiBracketType* bracket_types, FriBidiStrIndex len,
                                                 FriBidiParType* pbase_dir, FriBidiLevel* embedding_levels) {
    return call_fribidi(false, {fribidi_array(bidi_types, len),
                                fribidi_array(bracket_types, len),
                                {len},
                                fribidi_array(pbase_dir, 1),
                                fribidi_array(embedding_levels, len)});
}

FriBidiLevel fribidi_reorder_line(FriBidiFlags flags, const FriBidiCharType* bidi_types, FriBidiStrIndex len,
                                  FriBidiStrIndex off, FriBidiParType base_dir, FriBidiLevel* embedding_levels,
                                  FriBidiChar* visual_str, FriBidiStrIndex* map) {
    const int end = off + len;
    return call_fribidi(true, {{static_cast<int>(flags)},
                               fribidi_array(bidi_types, end),
                               {len},
                               {off},
                               {static_cast<int>(base_dir)},
                               fribidi_array(embedding_levels, end),
                               fribidi_array(visual_str, end),
                               fribidi_array(map, end)});
}
