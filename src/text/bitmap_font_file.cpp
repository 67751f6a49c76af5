#include "text/bitmap_font_file.hpp"

#include "assets/internal.hpp"
#include "core/internal.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::detail {
namespace {

constexpr int last_code_point = 0x10ffff;
constexpr int channel_with_glyph_and_outline = 2;

/// A line of the text form, or an element of the XML.
struct BitmapFontTag {
    const AssetSource& source;
    std::string_view name;
    int line;
    std::vector<std::pair<std::string_view, std::string_view>> values{};

    bool is(std::string_view wanted) const { return equal_ignoring_case(name, wanted); }

    std::optional<std::string_view> find(std::string_view key) const {
        for (const auto& [own, value] : values) {
            if (equal_ignoring_case(own, key)) return value;
        }
        return std::nullopt;
    }

    std::string_view text(std::string_view key) const {
        const std::optional<std::string_view> value = find(key);
        if (!value) source.fail(fmt::format("\"{}\" has no {}", name, key), line);
        return *value;
    }

    double number(std::string_view key, double least, double most) const {
        const std::optional<double> value = parse_number(trim_space(text(key)));
        if (!value || *value < least || *value > most)
            source.fail(fmt::format("{} is {:?}, but must be a number from {} to {}", key, text(key), least, most),
                        line);
        return *value;
    }

    /// Some tools write fractions.
    float length(std::string_view key) const {
        return static_cast<float>(number(key, -Pixels::max_side, Pixels::max_side));
    }
    int whole(std::string_view key, int least = 0, int most = Pixels::max_side) const {
        return static_cast<int>(std::lround(number(key, least, most)));
    }
    int whole_or_zero(std::string_view key) const { return find(key) ? whole(key) : 0; }
    int code_point(std::string_view key) const {
        // Some tools write -1 as an unsigned number.
        return text(key) == "4294967295" ? -1 : whole(key, -1, last_code_point);
    }
};

class BitmapFontTagReader {
public:
    void read(const BitmapFontTag& tag) {
        if (tag.is("char")) {
            file_.characters.push_back({.id = tag.code_point("id"),
                                        .corner = {tag.whole("x"), tag.whole("y")},
                                        .size = {tag.whole("width"), tag.whole("height")},
                                        .offset = {tag.length("xoffset"), tag.length("yoffset")},
                                        .advance = tag.length("xadvance"),
                                        .page = tag.whole_or_zero("page"),
                                        .channels = tag.whole_or_zero("chnl"),
                                        .line = tag.line});
        } else if (tag.is("kerning")) {
            file_.kernings.push_back({tag.code_point("first"), tag.code_point("second"), tag.length("amount")});
        } else if (tag.is("page")) {
            file_.pages.push_back({tag.whole_or_zero("id"), std::string(tag.text("file")), tag.line});
        } else if (tag.is("info")) {
            file_.size = tag.find("size") ? std::abs(tag.length("size")) : 0;
            const std::string_view charset = tag.find("charset").value_or("");
            // Other tools put anything here, and mean Unicode.
            constexpr std::string_view code_pages[] = {
                "SHIFTJIS", "HANGUL", "JOHAB",      "GB2312", "CHINESEBIG5", "GREEK",      "TURKISH", "HEBREW",
                "ARABIC",   "BALTIC", "VIETNAMESE", "THAI",   "RUSSIAN",     "EASTEUROPE", "MAC",     "OEM"};
            file_.has_other_charset =
                tag.find("unicode") != "1" && std::ranges::find(code_pages, charset) != std::end(code_pages);
        } else if (tag.is("common")) {
            file_.line_height = tag.length("lineHeight");
            file_.base = tag.find("base") ? tag.length("base") : file_.line_height;
            file_.is_packed = tag.whole_or_zero("packed") != 0;
            file_.encodes_outline = tag.whole_or_zero("alphaChnl") == channel_with_glyph_and_outline;
        } else if (tag.is("chars") && tag.find("count")) {
            stated_characters_ = tag.whole("count", 0, last_code_point);
        } else if (tag.is("distanceField")) {
            tag.source.fail("it is a distance field font; export a plain bitmap, or use the .ttf", tag.line);
        }
    }

    BitmapFontFile finish(const AssetSource& source) {
        // Some tools count one that they do not write.
        if (std::ssize(file_.characters) + 1 < stated_characters_)
            source.fail(fmt::format("the font is cut short: it has {} of its {} characters", file_.characters.size(),
                                    stated_characters_));
        return std::move(file_);
    }

private:
    BitmapFontFile file_;
    int stated_characters_ = 0;
};

/// Takes a value off a line. Nothing is escaped, so a quote ends a value only before a space: `letter="""` is a quote.
std::string_view take_tag_value(std::string_view& rest) {
    const bool is_quoted = rest.starts_with('"');
    if (is_quoted) rest.remove_prefix(1);
    std::size_t end = 0;
    const auto is_gap = [&](std::size_t at) { return at >= rest.size() || rest[at] == ' ' || rest[at] == '\t'; };
    while (end < rest.size() && !(is_quoted ? rest[end] == '"' && is_gap(end + 1) : is_gap(end))) ++end;
    const std::string_view value = rest.substr(0, end);
    rest = trim_space(rest.substr(std::min(end + 1, rest.size())));
    return value;
}

BitmapFontFile parse_text_form(const AssetSource& source) {
    BitmapFontTagReader reader;
    std::string_view text = source.text();
    for (int line = 1; !text.empty(); ++line) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        std::string_view rest = trim_space(text.substr(0, end));
        text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));

        BitmapFontTag tag{source, take_tag_value(rest), line};
        for (std::size_t equals = rest.find('='); equals != rest.npos; equals = rest.find('=')) {
            // What stands before the key is the rest of a value with spaces, such as `padding=1, 1, 1, 1`.
            const std::string_view before = trim_space(rest.substr(0, equals));
            const std::string_view key = before.substr(before.find_last_of(" \t") + 1);
            rest.remove_prefix(equals + 1);
            // `charset= unicode=1` has an empty value, and `x = 1` does not.
            std::string_view ahead = trim_space(rest);
            const bool is_empty = ahead.size() < rest.size() && !ahead.starts_with('"') &&
                                  ahead.substr(0, ahead.find_first_of(" \t")).find('=') != ahead.npos;
            tag.values.emplace_back(key, is_empty ? std::string_view{} : take_tag_value(ahead));
            rest = ahead;
        }
        reader.read(tag);
    }
    return reader.finish(source);
}

void read_bitmap_font_elements(Node parent, BitmapFontTagReader& reader) {
    for (const Node element : parent.members()) {
        if (element.kind() != NodeKind::record) continue;
        BitmapFontTag tag{parent.source(), element.key(), element.line()};
        for (const Node attribute : element.members()) {
            if (attribute.kind() == NodeKind::text) tag.values.emplace_back(attribute.key(), attribute.text());
        }
        reader.read(tag);
        read_bitmap_font_elements(element, reader);
    }
}

BitmapFontFile parse_xml_form(const AssetSource& source) {
    const Document document(source);
    BitmapFontTagReader reader;
    read_bitmap_font_elements(document.root(), reader);
    return reader.finish(source);
}

void read_binary_block(int type, std::string_view block, BitmapFontFile& file) {
    enum : std::uint8_t { info = 1, common, pages, characters, kernings };
    const auto field = [&](std::size_t at, std::size_t bytes) {
        return static_cast<int>(little_endian(block, at, bytes));
    };
    const auto signed_field = [&](std::size_t at) {
        return static_cast<float>(static_cast<std::int16_t>(field(at, 2)));
    };
    if (type == info) {
        // Tools disagree on which end the bits count from.
        constexpr int unicode_bits = 0x42;
        file.size = std::abs(signed_field(0));
        file.has_other_charset = (field(2, 1) & unicode_bits) == 0 && field(3, 1) > 1;
    } else if (type == common) {
        file.line_height = signed_field(0);
        file.base = signed_field(2);
        file.is_packed = field(10, 1) != 0;
        file.encodes_outline = field(11, 1) == channel_with_glyph_and_outline;
    }
    while (type == pages && !block.empty()) {
        const std::string_view name = block.substr(0, block.find('\0'));
        file.pages.push_back({static_cast<int>(file.pages.size()), std::string(name)});
        block.remove_prefix(std::min(block.find_first_not_of('\0', name.size()), block.size()));
    }
    constexpr std::size_t character_size = 20, kerning_size = 10;
    for (; type == characters && block.size() >= character_size; block.remove_prefix(character_size)) {
        file.characters.push_back({.id = field(0, 4),
                                   .corner = {field(4, 2), field(6, 2)},
                                   .size = {field(8, 2), field(10, 2)},
                                   .offset = {signed_field(12), signed_field(14)},
                                   .advance = signed_field(16),
                                   .page = field(18, 1),
                                   .channels = field(19, 1)});
    }
    for (; type == kernings && block.size() >= kerning_size; block.remove_prefix(kerning_size))
        file.kernings.push_back({field(0, 4), field(4, 4), signed_field(8)});
}

BitmapFontFile parse_binary_form(const AssetSource& source) {
    std::string_view rest = source.bytes();
    if (const std::uint64_t version = little_endian(rest, 3, 1); version != 3)
        source.fail(
            fmt::format("it is a binary BMFont file of version {}; export it as version 3, or as text", version));
    rest.remove_prefix(4);
    BitmapFontFile file;
    while (!rest.empty()) {
        constexpr std::size_t header_size = 5;
        const std::uint64_t size = little_endian(rest, 1, 4);
        if (header_size + size > rest.size())
            source.fail(fmt::format("the font is cut short after {} bytes", source.bytes().size()));
        read_binary_block(rest.front(), rest.substr(header_size, static_cast<std::size_t>(size)), file);
        rest.remove_prefix(header_size + static_cast<std::size_t>(size));
    }
    return file;
}

} // namespace

BitmapFontFile parse_bitmap_font(const AssetSource& source) {
    if (source.bytes().starts_with("BMF")) return parse_binary_form(source);
    const std::string_view text = trim_space(source.text());
    if (text.empty()) source.fail("the font file is empty");
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
        source.fail("the file is UTF-16; save it as UTF-8");
    if (text.starts_with('{')) source.fail("the file is JSON; export the font in BMFont's text, XML or binary form");
    return text.starts_with('<') ? parse_xml_form(source) : parse_text_form(source);
}

} // namespace reprise::detail
