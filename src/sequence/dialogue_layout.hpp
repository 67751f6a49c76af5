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
    int shown = 0;        ///< graphemes of the whole text, by the typewriter
    bool is_typed = true; ///< whether that is all of the page
};

} // namespace reprise::detail
