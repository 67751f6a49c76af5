#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <span>

namespace reprise::detail {

/// Where a search may start in the packed ranges.
struct RangeBlock {
    char32_t first = 0;
    std::uint32_t offset = 0;
};

/// A byte for every code point. Each range of equal bytes is its length in LEB128, and then the byte. Lengths compress
/// far better than code points do, which counts in a game for the web.
struct RangeTable {
    std::span<const RangeBlock> blocks;
    std::span<const std::uint8_t> ranges;

    constexpr std::uint8_t operator[](char32_t code) const {
        code = std::min<char32_t>(code, 0x10ffff);
        const RangeBlock block = *std::prev(std::ranges::upper_bound(blocks, code, {}, &RangeBlock::first));
        char32_t end = block.first;
        for (const std::uint8_t* byte = &ranges[block.offset];; byte += 2) {
            int shift = 0;
            for (; *byte >= 0x80; shift += 7) end += (*byte++ & 0x7f) << shift;
            end += *byte << shift;
            if (code < end) return byte[1];
        }
    }
};

struct CharacterPair {
    char16_t first = 0, second = 0;
};

} // namespace reprise::detail
