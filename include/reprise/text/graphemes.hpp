#pragma once

#include <cstddef>
#include <string_view>

// A grapheme is what a reader takes for one character: a letter with its accents, a flag, an emoji with its skin tone.
// These follow Unicode 15.0 on every platform. Text is UTF-8, and a byte that is not valid counts as U+FFFD.
namespace reprise {

/// The number of graphemes in `text`. The invisible marks that isolate a direction, U+2066 to U+2069, do not count.
int count_graphemes(std::string_view text);

/// The offset in bytes at which the next grapheme starts, after the one that starts at `offset`; at most `text.size()`.
std::size_t next_grapheme(std::string_view text, std::size_t offset);

/// The offset at which the grapheme that holds the byte before `offset` starts; 0 at the start of the text.
std::size_t previous_grapheme(std::string_view text, std::size_t offset);

} // namespace reprise
