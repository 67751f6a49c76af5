#pragma once

#include <reprise/core/math.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace reprise::detail {

inline constexpr float max_text_size = 1024;

enum class TagKind : std::uint8_t { b, i, color, font, size, wave, shake, pulse, rainbow, speed, pause, img };
/// The kinds before `pause` have a closing tag.
inline constexpr std::size_t paired_tag_kinds = static_cast<std::size_t>(TagKind::pause);

std::string_view name_of(TagKind kind);

struct MarkupTag {
    TagKind kind = TagKind::b;
    bool closes = false;
    float number = 0; ///< A size, a strength, a speed, seconds or a picture's height.
    bool is_percent = false;
    Color color{};
    std::string_view asset{}, frame{};
};

/// A tag, or else text.
struct MarkupPiece {
    std::string_view text{}; ///< Of a tag, its spelling.
    std::optional<MarkupTag> tag{};
    const char* problem = nullptr; ///< Why this text, which looks like a tag, is none.
};

/// Cuts markup into text and tags, in linear time. Whatever is not a valid tag is text.
class MarkupReader {
public:
    explicit MarkupReader(std::string_view markup);

    bool is_done() const { return rest_.empty(); }
    MarkupPiece next();
    /// Whether a tag of this kind has yet to be closed.
    bool is_open(TagKind kind) const { return open_[static_cast<std::size_t>(kind)] > 0; }

private:
    MarkupPiece read_tag(std::string_view spelling);
    MarkupPiece take_text(std::size_t size);

    std::string_view rest_;
    std::array<int, paired_tag_kinds> open_{};
    /// How much of the markup is left at the last `[/b]` and at the last `[/i]`.
    std::array<std::size_t, 2> left_at_last_closer_{};
};

} // namespace reprise::detail
