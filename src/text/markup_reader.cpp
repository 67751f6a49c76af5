#include "text/markup_reader.hpp"

#include "assets/internal.hpp"
#include "core/internal.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

constexpr std::size_t max_tag_bytes = 256;
constexpr std::string_view tag_names[] = {"b",     "i",     "color",   "font",  "size",  "wave",
                                          "shake", "pulse", "rainbow", "speed", "pause", "img"};

struct NamedColor {
    std::string_view name;
    std::uint32_t rgb;
};
constexpr NamedColor named_colors[] = {
    {"black", 0x000000},  {"white", 0xffffff},  {"gray", 0x808080},   {"grey", 0x808080},  {"red", 0xff0000},
    {"green", 0x00ff00},  {"blue", 0x0000ff},   {"yellow", 0xffff00}, {"cyan", 0x00ffff},  {"magenta", 0xff00ff},
    {"orange", 0xffa500}, {"purple", 0xa020f0}, {"pink", 0xffc0cb},   {"brown", 0xa52a2a}, {"gold", 0xffd700},
};

std::string_view bare_value(std::string_view value) {
    value = trim_space(value);
    const bool is_quoted = value.size() >= 2 && value.front() == '"' && value.back() == '"';
    return is_quoted ? value.substr(1, value.size() - 2) : value;
}

/// As in CSS, the alpha comes last.
std::optional<Color> markup_color(std::string_view value) {
    for (const NamedColor& named : named_colors)
        if (equal_ignoring_case(value, named.name)) return Color::rgb(named.rgb);
    if (value.starts_with('#')) value.remove_prefix(1);
    const std::size_t size = value.size(), digits = size > 4 ? 2 : 1;
    if ((size != 3 && size != 4 && size != 6 && size != 8) || !number_in<std::uint32_t>(value, 16)) return std::nullopt;
    const auto channel = [&](std::size_t index) -> std::uint8_t {
        if (index * digits == size) return 255;
        return number_in<std::uint8_t>(value.substr(index * digits, digits), 16).value_or(0) * (digits == 1 ? 17 : 1);
    };
    return Color{channel(0), channel(1), channel(2), channel(3)};
}

bool read_tag_number(std::string_view value, float least, float most, MarkupTag& tag) {
    tag.number = number_in<float>(value).value_or(-1);
    return tag.number >= least && tag.number <= most;
}

const char* read_picture_tag(std::string_view value, MarkupTag& tag) {
    constexpr std::string_view frame = " frame=", height = " height=";
    const std::size_t frame_at = value.find(frame), height_at = value.find(height);
    const auto attribute = [&](std::size_t start, std::size_t other) {
        return bare_value(value.substr(start, other >= start ? other - start : value.npos));
    };
    tag.asset = bare_value(value.substr(0, std::min(frame_at, height_at)));
    if (frame_at != value.npos) tag.frame = attribute(frame_at + frame.size(), height_at);
    if (height_at != value.npos && !read_tag_number(attribute(height_at + height.size(), frame_at), 1, 4096, tag))
        return "needs a height from 1 to 4096";
    return tag.asset.empty() ? "needs the name of an image or a sheet" : nullptr;
}

/// Gives what is wrong with the value, or null.
const char* read_tag_value(std::string_view written, MarkupTag& tag) {
    std::string_view value = bare_value(written);
    switch (tag.kind) {
    case TagKind::b:
    case TagKind::i: return value.empty() ? nullptr : "takes no value";
    case TagKind::color: {
        const std::optional color = markup_color(value);
        tag.color = color.value_or(Color{});
        return color ? nullptr : "needs a colour, such as #f80, #ff8800, #ff880080 or red";
    }
    case TagKind::font: tag.asset = value; return value.empty() ? "needs the name of a font" : nullptr;
    case TagKind::size:
        tag.is_percent = value.ends_with('%');
        if (tag.is_percent) value.remove_suffix(1);
        return read_tag_number(value, 1, max_text_size, tag) ? nullptr : "needs pixels or a percentage from 1 to 1024";
    case TagKind::speed: return read_tag_number(value, 0.01f, 100, tag) ? nullptr : "needs a factor from 0.01 to 100";
    case TagKind::pause: return read_tag_number(value, 0, 100, tag) ? nullptr : "needs seconds from 0 to 100";
    case TagKind::img: return read_picture_tag(written, tag);
    default:
        return read_tag_number(value.empty() ? "1" : value, 0, 100, tag) ? nullptr : "needs a strength from 0 to 100";
    }
}

bool is_tag_word(std::string_view name) {
    return !name.empty() && std::ranges::all_of(name, [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; });
}

/// How much of the markup is left at the last `closer` that is not escaped, as one in a value is; `npos` with none.
std::size_t left_at_last(std::string_view closer, std::string_view markup) {
    for (std::size_t at = markup.rfind(closer); at != markup.npos; at = markup.substr(0, at).rfind(closer)) {
        const std::size_t first_bracket = markup.find_last_not_of('[', at) + 1;
        if ((at - first_bracket) % 2 == 0) return markup.size() - at;
    }
    return markup.npos;
}

} // namespace

std::string_view name_of(TagKind kind) { return tag_names[static_cast<std::size_t>(kind)]; }

MarkupReader::MarkupReader(std::string_view markup)
    : rest_(markup), left_at_last_closer_{left_at_last("[/b]", markup), left_at_last("[/i]", markup)} {}

MarkupPiece MarkupReader::take_text(std::size_t size) {
    const std::string_view text = rest_.substr(0, size);
    rest_.remove_prefix(text.size());
    return {text};
}

MarkupPiece MarkupReader::next() {
    if (rest_.front() != '[') return take_text(rest_.find('['));
    if (rest_.starts_with("[[")) {
        rest_.remove_prefix(1);
        return take_text(1);
    }
    // A value starts with an isolate, and is never part of a tag.
    const std::size_t end = rest_.substr(0, max_tag_bytes).find_first_of("[]\n", 1);
    if (end == rest_.npos || rest_[end] != ']' || rest_.substr(0, end).find("\u2068") != rest_.npos)
        return take_text(1);
    return read_tag(take_text(end + 1).text);
}

MarkupPiece MarkupReader::read_tag(std::string_view spelling) {
    std::string_view body = spelling.substr(1, spelling.size() - 2);
    MarkupTag tag{.closes = body.starts_with('/')};
    if (tag.closes) body.remove_prefix(1);
    const std::size_t equals = body.find('=');
    const std::string_view name = trim_space(body.substr(0, equals));
    const auto kind = static_cast<std::size_t>(std::ranges::find(tag_names, name) - std::begin(tag_names));
    if (kind == std::size(tag_names)) {
        const bool is_meant = (tag.closes || equals != body.npos) && is_tag_word(name);
        return {spelling, {}, is_meant ? "is no tag; write [[ for a bracket" : nullptr};
    }

    tag.kind = static_cast<TagKind>(kind);
    if (tag.closes) {
        if (kind >= paired_tag_kinds || open_[kind] == 0 || equals != body.npos)
            return {spelling, {}, "closes nothing"};
        --open_[kind];
        return {spelling, tag};
    }
    // "Press [b]" names a key.
    if (kind < left_at_last_closer_.size() && left_at_last_closer_[kind] > rest_.size())
        return {spelling, {}, "is never closed; write [[ for a bracket"};
    if (const char* problem = read_tag_value(equals == body.npos ? "" : body.substr(equals + 1), tag))
        return {spelling, {}, problem};
    if (kind < paired_tag_kinds) ++open_[kind];
    return {spelling, tag};
}

} // namespace reprise::detail
