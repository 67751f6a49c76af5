#pragma once

#include <reprise/components/text.hpp>

#include "text/bidi.hpp"
#include "text/placed_text.hpp"
#include "text/shaper.hpp"
#include "text/styled_text.hpp"

namespace reprise::detail {

/// The memory that a `Typesetter` works in, kept so that the next need not allocate.
struct TypesetterBuffers {
    TypesetterBuffers();

    Shaper shaper;
    std::vector<ShapedGlyph> glyphs;
    std::vector<float> advances;
    std::vector<BidiLevel> levels, glyph_levels;
    std::vector<int> order;
    std::vector<PlacedGlyph> unordered;
};

/// Lays out one text. It shapes each paragraph whole to learn where lines end, and then each line by itself, so that no
/// kerning or ligature reaches across a break.
class Typesetter {
public:
    Typesetter(const Assets& assets, const StyledText& text, const TextStyle& style, std::string_view language,
               TypesetterBuffers& buffers, PlacedTexts& placed);

    /// Appends the text's lines.
    void run();

private:
    /// Indices of characters.
    struct LineRange {
        std::size_t begin = 0, end = 0;
        std::size_t next = 0;       ///< Where the next line begins.
        bool is_hyphenated = false; ///< A soft hyphen is at `end`.
    };

    FontChain fonts_of(const SpanStyle& style) const;
    BidiLevel level_at(std::size_t index) const { return buffers_.levels[index - begin_]; }

    // typesetter.cpp
    void set_paragraph(std::size_t next_paragraph);
    void find_levels();
    /// Replaces the glyphs in the buffers, whose clusters then count from the text's start. Returns their width.
    float shape(const LineRange& line);
    void shape_run(std::size_t begin, std::size_t end, bool is_hyphen);
    /// Appends the glyphs that were last shaped.
    void place(const LineRange& line);
    GlyphLook look_of(const ShapedGlyph& glyph) const;

    // word_wrap.cpp
    void wrap(std::size_t next_paragraph);
    /// The longest line that seems to fit, and that has nothing from `stop` on but for its first grapheme.
    LineRange fill_line(std::size_t begin, std::size_t stop);

    const Assets& assets_;
    const StyledText& text_;
    const TextStyle& style_;
    std::string_view language_;
    TypesetterBuffers& buffers_;
    PlacedTexts& placed_;
    bool is_language_right_to_left_;
    float max_width_;
    float least_ascent_ = 0, least_descent_ = 0;

    std::size_t begin_ = 0, end_ = 0; ///< Of the paragraph.
    bool is_right_to_left_ = false;
    float top_ = 0;
    /// The span and the face that the last look was made for.
    std::optional<std::pair<std::uint32_t, int>> last_look_;
};

/// Where the pen goes from `x` at a tab.
float next_tab_stop(float x, float space_width);

} // namespace reprise::detail
