#include "platform/languages.hpp"

#include "os/internal.hpp"

#include <SDL.h>

#include <algorithm>
#include <memory>

namespace reprise {

std::vector<std::string> system_languages() {
    std::vector<std::string> tags;
    // Each of these overrides LANG, which SDL puts first.
    for (const char* variable : {"LANGUAGE", "LC_ALL", "LC_MESSAGES"}) {
        const std::string list = environment_variable(variable).value_or("");
        for (std::size_t start = 0; start < list.size();) {
            const std::size_t end = std::min(list.find(':', start), list.size());
            tags.push_back(list.substr(start, end - start));
            start = end + 1;
        }
    }
    const std::unique_ptr<SDL_Locale, void (*)(void*)> locales{SDL_GetPreferredLocales(), SDL_free};
    for (const SDL_Locale* locale = locales.get(); locale && locale->language; ++locale) {
        std::string& tag = tags.emplace_back(locale->language);
        if (locale->country) tag.append("-").append(locale->country);
    }
    return tags;
}

void set_page_language(const std::string&, std::span<const PageText>) {}

} // namespace reprise
