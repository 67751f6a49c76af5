#pragma once

#include <reprise/components/text.hpp>
#include <reprise/core/function_ref.hpp>

#include "text/face.hpp"

#include <optional>
#include <string_view>

namespace reprise {
class Assets;
}

namespace reprise::detail {

/// Breaks text into lines and places its glyphs, on whole pixels. It never allocates.
class TextLayout {
public:
    /// Throws an `Error` if the style's size is out of range, or its font does not load.
    TextLayout(const Assets& assets, const TextStyle& style);

    const Face& face() const { return face_; }
    float size() const { return size_; }

    Vec2 measure(std::string_view text) const;
    /// Calls `place` with each glyph and its pen position on the baseline, counted from the point that the style aligns
    /// to.
    void place(std::string_view text, FunctionRef<void(Glyph, Vec2)> place) const;

private:
    struct Line {
        std::string_view text{};
        std::optional<std::string_view> rest{}; ///< What the next line starts with, if there is one.
        float width = 0;
        bool is_hyphenated = false; ///< It was broken at a soft hyphen.
    };

    /// Follows the pen along a line.
    struct Cursor;
    class LineBreaker;
    void for_each_line(std::string_view text, FunctionRef<void(const Line&)> visit) const;

    const Face& face_;
    TextStyle style_;
    float size_;
    float line_height_;
    float line_step_;
};

} // namespace reprise::detail
