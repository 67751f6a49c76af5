#pragma once

#include "text/markup_assets.hpp"
#include "text/placed_text.hpp"

#include <array>
#include <string>
#include <vector>

namespace reprise::detail {

/// What tags make of the text between them.
struct SpanStyle {
    Font font{};
    float size = 0;
    bool bold = false, italic = false;
    std::optional<Color> color{};
    TextEffects effects{};
    float speed = 1;
};

/// The characters from one tag to the next, or a picture's one.
struct StyledSpan {
    SpanStyle style{};
    float pause = 0; ///< Before it, in seconds.
    InlinePicture picture{};
};

/// How good a place for a line to break is, from worst to best.
enum class BreakRank : std::uint8_t {
    last_resort, ///< It parts punctuation from its word, or the like.
    within_word,
    allowed,
};

struct CharacterInfo {
    std::uint32_t byte = 0;
    std::uint32_t span = 0;
    int grapheme = 0; ///< How many, as a typewriter counts, come before the one that it is part of.
    BreakRank break_before = BreakRank::last_resort;
    bool ends_line = false;
};

/// A text as characters with their styles, graphemes and break opportunities. It keeps its memory from one to the next.
class StyledText {
public:
    StyledText();

    /// Returns false if a tag names an asset that is not there, and so shows as text.
    bool read(const Assets& assets, std::string_view text, bool is_markup, const SpanStyle& base);
    /// Sets each `break_before`, which only text that wraps needs.
    void find_breaks();
    /// Has the next `read` look up the names of assets anew.
    void forget_names() { names_ = {}; }

    const StyledSpan& span_at(std::size_t index) const { return spans[info[index].span]; }
    /// Where the next grapheme starts.
    std::size_t after(std::size_t index) const {
        do ++index;
        while (!starts_grapheme[index]);
        return index;
    }

    std::u32string characters;
    // These two have one more item, for the end of the text.
    std::vector<CharacterInfo> info;
    std::vector<std::uint8_t> starts_grapheme;
    std::vector<StyledSpan> spans;

private:
    bool read_markup(const Assets& assets, std::string_view markup);
    void apply(const Assets& assets, const MarkupTag& tag, std::size_t byte);
    void append(std::string_view text, std::size_t first_byte);
    void find_graphemes();

    MarkupAssets names_;
    /// For each kind, the span before each tag that is open.
    std::array<std::vector<std::uint32_t>, paired_tag_kinds> before_open_;
};

} // namespace reprise::detail
