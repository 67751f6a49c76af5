#pragma once

#include <reprise/sequence/dialogue.hpp>
#include <reprise/ui/theme.hpp>

namespace reprise::detail {

/// Where the parts of the dialogue box go for one line, in the current theme and language. None of it is state.
struct DialogueLayout {
    DialogueLayout(const World& world, const DialogueLine& line);

    const Theme& theme;
    const DialogueStyle& style;

    Vec2 size{};     ///< of the box; zero high for choices with no line
    Vec2 portrait{}; ///< zero if there is none
    float text_width = 0;

    int lines_per_page = 1;
    int page = 0; ///< the line's own, unless it has fewer pages in this language
    bool is_last_page = true;
    int first_grapheme = 0, graphemes = 0; ///< of that page
};

} // namespace reprise::detail
