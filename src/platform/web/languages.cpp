// The page's side of this is language.js.
#include "platform/languages.hpp"

#include <emscripten.h>

#include <array>

// clang-format off
EM_JS_DEPS(languages, "$UTF8ToString,$stringToUTF8");
EM_JS(bool, reprise_preferred_language, (int index, char* tag, int size), {
    const preferred = navigator.languages && navigator.languages.length > 0 ? navigator.languages : [navigator.language];
    if (!preferred[index]) return false;
    stringToUTF8(preferred[index], tag, size);
    return true;
});
EM_JS(void, reprise_add_page_text, (const char* source, const char* translation), {
    Module.page.language.add(UTF8ToString(source), UTF8ToString(translation));
});
EM_JS(void, reprise_set_page_language, (const char* tag), { Module.page.language.set(UTF8ToString(tag)); });
// clang-format on

namespace reprise {

std::vector<std::string> system_languages() {
    std::vector<std::string> tags;
    std::array<char, 64> tag{};
    while (reprise_preferred_language(static_cast<int>(tags.size()), tag.data(), static_cast<int>(tag.size())))
        tags.emplace_back(tag.data());
    return tags;
}

void set_page_language(const std::string& tag, std::span<const PageText> texts) {
    for (const PageText& text : texts) reprise_add_page_text(text.source.c_str(), text.translation.c_str());
    reprise_set_page_language(tag.c_str());
}

} // namespace reprise
