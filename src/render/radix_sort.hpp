#pragma once

#include "canvas/internal.hpp"

#include <span>
#include <vector>

namespace reprise::detail {

/// Puts runs in the order of their keys, in linear time. Equal ones keep their order.
class RunSorter {
public:
    /// The result lasts until the next call.
    std::span<const DrawRun> sorted(std::span<const DrawRun> runs);

private:
    /// Stands for a run while it is sorted, being a third of its size.
    struct Item {
        std::uint32_t key = 0;
        std::uint32_t index = 0;
    };

    void sort_items(std::uint32_t differing_bits);

    std::vector<Item> items_, spare_items_;
    std::vector<DrawRun> result_;
};

} // namespace reprise::detail
