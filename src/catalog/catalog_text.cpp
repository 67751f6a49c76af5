#include "catalog/catalog_text.hpp"

#include "assets/internal.hpp"
#include "core/internal.hpp"

namespace reprise::detail {

ByteOrderMark byte_order_mark_of(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE")) return ByteOrderMark::utf16_little;
    if (bytes.starts_with("\xFE\xFF")) return ByteOrderMark::utf16_big;
    return utf8::without_bom(bytes).size() < bytes.size() ? ByteOrderMark::utf8 : ByteOrderMark::none;
}

std::string without_utf16(std::string_view bytes) {
    const ByteOrderMark mark = byte_order_mark_of(bytes);
    if (mark == ByteOrderMark::none || mark == ByteOrderMark::utf8) return std::string{utf8::without_bom(bytes)};
    const auto unit_at = [&](std::size_t at) {
        return static_cast<char32_t>(mark == ByteOrderMark::utf16_big ? big_endian(bytes, at, 2)
                                                                      : little_endian(bytes, at, 2));
    };
    std::string text;
    for (std::size_t at = 2; at < bytes.size(); at += 2) {
        char32_t code = unit_at(at);
        if ((code & 0xFC00) == 0xD800 && (unit_at(at + 2) & 0xFC00) == 0xDC00) {
            at += 2;
            code = 0x10000 + ((code & 0x3FF) << 10) + (unit_at(at) & 0x3FF);
        }
        const bool is_broken = (code >= 0xD800 && code <= 0xDFFF) || at + 1 >= bytes.size();
        text += is_broken ? "\xFF" : utf8::encoded(code);
    }
    return text;
}

std::string text_of_catalog(const AssetSource& source) {
    if (source.bytes().size() > max_catalog_size)
        source.fail(fmt::format("a catalog may hold {} MB at most", max_catalog_size >> 20));
    return without_utf16(source.bytes());
}

int first_undecodable_line(std::string_view text) {
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view line = take_text_line(text);
        if (line.find('\0') != std::string_view::npos || !utf8::is_valid(line)) return number;
    }
    return 0;
}

std::string_view take_text_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    return line;
}

} // namespace reprise::detail
