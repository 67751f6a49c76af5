#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

// What the zip reader and the writer must agree on.
namespace reprise::zip {

inline constexpr std::string_view file_mark = "PK\3\4", entry_mark = "PK\1\2", end_mark = "PK\5\6";
inline constexpr std::string_view end64_mark = "PK\6\6", locator64_mark = "PK\6\7";
/// The fixed part of each record.
inline constexpr std::size_t file_header_size = 30, entry_size = 46, end_size = 22, end64_size = 56,
                             locator64_size = 20;

inline constexpr std::uint16_t stored = 0, deflated = 8;
inline constexpr std::uint16_t is_encrypted = 1, name_is_utf8 = 1 << 11;

/// A field with all its bits set says that the number is in Zip64's record.
inline constexpr std::uint64_t full16 = 0xffff, full32 = 0xffffffff;
/// Marks the extra field that holds an entry's large numbers.
inline constexpr std::uint16_t extra64_id = 1;

} // namespace reprise::zip
