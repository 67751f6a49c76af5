#pragma once

#include <reprise/assets/source.hpp>

#include <string>
#include <string_view>

namespace reprise::detail {

inline constexpr std::size_t max_catalog_size = std::size_t{64} << 20;

/// What a file's first bytes say of it.
enum class ByteOrderMark { none, utf8, utf16_little, utf16_big };

ByteOrderMark byte_order_mark_of(std::string_view bytes);

/// A file's text with no byte-order mark, converted if that says UTF-16. A broken surrogate becomes a byte that is not
/// UTF-8.
std::string without_utf16(std::string_view bytes);

/// The same, and fails if the file is too large.
std::string text_of_catalog(const AssetSource& source);

/// The line of the first byte that is zero or not UTF-8; 0 if there is none.
int first_undecodable_line(std::string_view text);

/// Takes the first line off `text`, and gives it without its LF, CR or CRLF.
std::string_view take_text_line(std::string_view& text);

} // namespace reprise::detail
