#include <reprise/text/typewriter.hpp>

#include <reprise/text/language.hpp>
#include <reprise/world/world.hpp>

#include "text/layout_cache.hpp"

#include <limits>

namespace reprise {
namespace {

const detail::StyledText& styled_text_of(const World& world, const RichText& text) {
    return detail::LayoutCache::of(world.assets()).read(world.assets(), text, language(world));
}

struct Typed {
    int graphemes = 0;
    float seconds = 0;
};

/// Types until the text ends, or the next grapheme would be beyond either part of `limit`.
Typed type_text(const detail::StyledText& text, float per_second, Typed limit) {
    Typed typed;
    double seconds = 0;
    std::size_t spans_passed = 0;
    for (std::size_t at = 0; at < text.characters.size() && typed.graphemes != limit.graphemes; at = text.after(at)) {
        if (text.info[text.after(at)].grapheme == text.info[at].grapheme) continue;
        while (spans_passed <= text.info[at].span) seconds += text.spans[spans_passed++].pause;
        seconds += 1 / (double{per_second} * text.span_at(at).style.speed);
        if (!(static_cast<float>(seconds) <= limit.seconds)) break;
        typed = {typed.graphemes + 1, static_cast<float>(seconds)};
    }
    return typed;
}

} // namespace

int count_graphemes(const World& world, const RichText& text) {
    return styled_text_of(world, text).info.back().grapheme;
}

int graphemes_typed(const World& world, const RichText& text, float seconds, float per_second) {
    if (!(per_second > 0)) return count_graphemes(world, text);
    return type_text(styled_text_of(world, text), per_second, {-1, seconds}).graphemes;
}

float typing_time(const World& world, const RichText& text, float per_second, int graphemes) {
    if (!(per_second > 0)) return 0;
    return type_text(styled_text_of(world, text), per_second, {graphemes, std::numeric_limits<float>::infinity()})
        .seconds;
}

} // namespace reprise
