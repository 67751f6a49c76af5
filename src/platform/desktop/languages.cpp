#include "platform/languages.hpp"

#include <SDL.h>

#include <memory>

namespace reprise {

std::vector<std::string> system_languages() {
    const std::unique_ptr<SDL_Locale, void (*)(void*)> locales{SDL_GetPreferredLocales(), SDL_free};
    std::vector<std::string> tags;
    for (const SDL_Locale* locale = locales.get(); locale && locale->language; ++locale) {
        std::string& tag = tags.emplace_back(locale->language);
        if (locale->country) tag.append("-").append(locale->country);
    }
    return tags;
}

void set_page_language(const std::string&, std::span<const PageText>) {}

} // namespace reprise
