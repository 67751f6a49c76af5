#pragma once

#include <reprise/components/rich_text.hpp>

// The counts for `TextStyle::visible_graphemes`. All are of the text in the world's language, and are deterministic.
namespace reprise {

class World;

/// The graphemes of a text, without its markup. A picture, a space and a line's end are one each.
int count_graphemes(const World& world, const RichText& text);

/// How many graphemes a typewriter has shown after `seconds`, with the text's `[pause]` and `[speed]` tags. If
/// `per_second` is not above zero, it has shown all.
int graphemes_typed(const World& world, const RichText& text, float seconds, float per_second);

/// The seconds that it takes to show the first `graphemes`, or all if that is negative. With this result,
/// `graphemes_typed` gives at least that count.
float typing_time(const World& world, const RichText& text, float per_second, int graphemes = -1);

} // namespace reprise
