#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

// Unicode's bidirectional algorithm, through FriBidi. A player's build for the web with no font file has no FriBidi,
// and no right-to-left glyph either: there, as with the built-in font anywhere, all text runs from left to right.
namespace reprise::detail {

class FontChain;

/// Odd for right to left.
using BidiLevel = std::uint8_t;

enum class BaseDirection : std::uint8_t {
    left_to_right,
    right_to_left,
    /// That of the first letter, or else the one named.
    auto_left_to_right,
    auto_right_to_left,
};

/// Sets a level for each character of one paragraph, and gives the paragraph's own. It allocates only if `levels` must
/// grow, or something runs from right to left. All is 0 if `fonts` is the built-in font alone.
BidiLevel find_bidi_levels(const FontChain& fonts, std::u32string_view paragraph, BaseDirection direction,
                           std::vector<BidiLevel>& levels);

/// Given the levels of a line's items (runs or glyphs) in logical order, sets `order` to their indices from left to
/// right. Spaces at the end of the line must have been given the paragraph's level.
void find_visual_order(std::span<const BidiLevel> levels, std::vector<int>& order);

} // namespace reprise::detail
