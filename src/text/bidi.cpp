#include "text/bidi.hpp"

#include "text/font_chain.hpp"
#include "text/font_format.hpp"

#include <algorithm>
#include <numeric>

namespace reprise::detail {

BidiLevel find_bidi_levels(const FontChain& fonts, std::u32string_view paragraph, BaseDirection direction,
                           std::vector<BidiLevel>& levels) {
    levels.assign(paragraph.size(), 0);
    // A font that has loaded has required the reader.
    return fonts.is_built_in() ? 0 : linked_bidi->find_levels(paragraph, direction, levels);
}

void find_visual_order(std::span<const BidiLevel> levels, std::vector<int>& order) {
    order.resize(levels.size());
    std::iota(order.begin(), order.end(), 0);
    if (std::ranges::any_of(levels, [](BidiLevel level) { return level % 2 != 0; }))
        linked_bidi->reorder(levels, order);
}

} // namespace reprise::detail
