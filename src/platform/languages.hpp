#pragma once

#include <span>
#include <string>
#include <vector>

namespace reprise {

/// The languages that the user prefers, the best first, as the system spells them: "de-AT" or "de_AT".
std::vector<std::string> system_languages();

/// The translation of one of the texts that a page shows around the game.
struct PageText {
    std::string source{};
    std::string translation{};
};

/// Has the page speak this language. On the desktop it does nothing.
void set_page_language(const std::string& tag, std::span<const PageText> texts);

} // namespace reprise
