#pragma once

#include <reprise/components/text.hpp>
#include <reprise/core/function_ref.hpp>
#include <reprise/text/measure.hpp>

#include "core/internal.hpp"
#include "text/placed_text.hpp"

#include <cstddef>
#include <string_view>

namespace reprise::detail {

class LayoutCache;

/// A text, broken into lines and shaped. Making one is cheap if it was made lately, since `assets` keeps the results.
/// Places are counted from the point that the style aligns to. Use it only until assets are next reloaded or unloaded.
class TextLayout : NonCopyable {
public:
    /// Both throw an `Error` if the style's size is out of range, or its font does not load.
    TextLayout(const Assets& assets, std::string_view text, const TextStyle& style, std::string_view language = {});
    TextLayout(const Assets& assets, const RichText& text, const TextStyle& style, std::string_view language);
    ~TextLayout();

    Vec2 size() const { return size_; }
    /// The smallest rectangle around all lines.
    Rect bounds() const;
    /// Whether the first line's paragraph runs from right to left.
    bool is_right_to_left() const;

    void for_each_line(FunctionRef<void(const TextLine&)> visit) const;
    /// Calls `visit` with each glyph or picture that the typewriter has reached, from left to right in each line, and
    /// with its pen position.
    void for_each_glyph(FunctionRef<void(const PlacedGlyph&, const GlyphLook&, Vec2)> visit) const;

    // For editing plain text. An offset counts bytes, and a ligature is shared evenly among its graphemes.

    /// Where the caret stands before the grapheme at `offset`: a rectangle with no width, as high as its line.
    Rect caret(std::size_t offset) const;
    /// The offset whose caret is nearest to `point`.
    std::size_t offset_at(Vec2 point) const;
    /// Calls `visit` with what covers the text between two offsets: several rectangles where directions mix.
    void for_each_selected(std::size_t begin, std::size_t end, FunctionRef<void(Rect)> visit) const;

private:
    /// The room of one grapheme.
    struct Cell {
        std::size_t begin = 0, end = 0;
        float left = 0, right = 0;
        bool is_right_to_left = false;
    };

    void lay_out(const Assets& assets, std::string_view text, bool is_markup, std::string_view language);
    Rect area_of(const PlacedLine& line) const;
    void for_each_cell(const PlacedLine& line, FunctionRef<void(const Cell&)> visit) const;
    float caret_in(const PlacedLine& line, std::size_t offset) const;

    LayoutCache& cache_;
    TextStyle style_;
    // These are indices into the cache, whose memory may move.
    std::size_t first_line_ = 0, end_line_ = 0;
    std::size_t first_byte_ = 0;
    Vec2 size_{};
    float shift_y_ = 0;
};

} // namespace reprise::detail
