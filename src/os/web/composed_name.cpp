#include "os/composed_name.hpp"

#include "core/internal.hpp"

#include <emscripten/em_js.h>

// clang-format off
EM_JS(std::size_t, reprise_compose, (const char* text, std::size_t size, char* out, std::size_t room), {
    const decoded = new TextDecoder("utf-8", {ignoreBOM: true}).decode(HEAPU8.subarray(text, text + size));
    return new TextEncoder().encodeInto(decoded.normalize("NFC"), HEAPU8.subarray(out, out + room)).written;
})
// clang-format on

namespace reprise {

std::string composed_name(std::string_view name) {
    if (utf8::is_ascii(name) || !utf8::is_valid(name)) return std::string(name);
    // Unicode promises that composing at most triples a text's bytes.
    std::string composed(3 * name.size(), '\0');
    composed.resize(reprise_compose(name.data(), name.size(), composed.data(), composed.size()));
    return composed;
}

} // namespace reprise
