#pragma once

#include "components/draw_list.hpp"

#include <array>
#include <span>
#include <vector>

namespace reprise::detail {

/// Puts runs in the order of their keys, in linear time. Equal ones keep their order.
class RunSorter {
public:
    /// The result lasts until the next call.
    std::span<const DrawRun> sorted(std::span<const DrawRun> runs);

private:
    std::array<std::vector<DrawRun>, 2> buffers_;
};

} // namespace reprise::detail
