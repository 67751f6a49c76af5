#include "render/radix_sort.hpp"

#include <bit>
#include <numeric>

namespace reprise::detail {

std::span<const DrawRun> RunSorter::sorted(std::span<const DrawRun> runs) {
    std::uint64_t differing_bits = 0;
    bool in_order = true;
    for (std::size_t i = 1; i < runs.size(); ++i) {
        differing_bits |= runs[i - 1].key ^ runs[i].key;
        in_order &= runs[i - 1].key <= runs[i].key;
    }
    if (in_order) return runs;

    // Each digit starts at a bit in which some keys differ, so whole pixels in a few layers take few passes.
    constexpr std::uint64_t digit_mask = 0x7ff;
    for (std::size_t pass = 0; differing_bits != 0; ++pass) {
        const int shift = std::countr_zero(differing_bits);
        differing_bits &= ~(digit_mask << shift);

        std::array<std::uint32_t, digit_mask + 1> places{};
        for (const DrawRun& run : runs) ++places[run.key >> shift & digit_mask];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0u);

        std::vector<DrawRun>& result = buffers_[pass % 2];
        result.resize(runs.size());
        for (const DrawRun& run : runs) result[places[run.key >> shift & digit_mask]++] = run;
        runs = result;
    }
    return runs;
}

} // namespace reprise::detail
