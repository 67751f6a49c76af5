#pragma once

#include "canvas/internal.hpp"

#include <bit>
#include <numeric>

namespace reprise::detail {

/// Puts runs in the order of their keys, in linear time. Equal ones keep their order.
class RunSorter {
public:
    /// The result lasts until the next call.
    std::span<const DrawRun> sorted(std::span<const DrawRun> runs) {
        if (std::ranges::is_sorted(runs, {}, &DrawRun::key)) return runs;

        items_.resize(runs.size());
        spare_items_.resize(runs.size());
        std::uint32_t differing_y = 0, differing_layers = 0;
        for (std::uint32_t i = 0; i < runs.size(); ++i) {
            items_[i] = {runs[i].y, i};
            differing_y |= runs[i].y ^ runs[0].y;
            differing_layers |= runs[i].layer ^ runs[0].layer;
        }
        sort_items(differing_y);
        if (differing_layers != 0) {
            for (Item& item : items_) item.key = runs[item.index].layer;
            sort_items(differing_layers);
        }

        result_.resize(runs.size());
        std::ranges::transform(items_, result_.begin(), [&](Item item) { return runs[item.index]; });
        return result_;
    }

private:
    /// Stands for a run while it is sorted, being a third of its size.
    struct Item {
        std::uint32_t key = 0;
        std::uint32_t index = 0;
    };

    void sort_items(std::uint32_t differing_bits) {
        // Each digit starts at a bit in which some keys differ, so whole pixels or a few layers take few passes.
        constexpr std::uint32_t digit_mask = 0x7ff;
        while (differing_bits != 0) {
            const int shift = std::countr_zero(differing_bits);
            differing_bits &= ~(digit_mask << shift);

            std::array<std::uint32_t, digit_mask + 1> places{};
            for (const Item item : items_) ++places[item.key >> shift & digit_mask];
            std::exclusive_scan(places.begin(), places.end(), places.begin(), 0u);
            for (const Item item : items_) spare_items_[places[item.key >> shift & digit_mask]++] = item;
            items_.swap(spare_items_);
        }
    }

    std::vector<Item> items_, spare_items_;
    std::vector<DrawRun> result_;
};

} // namespace reprise::detail
