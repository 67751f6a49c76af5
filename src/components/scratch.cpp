#include "components/scratch.hpp"

namespace reprise::detail {
namespace {

struct TicksBegun {
    std::uint64_t count = 0;
};

void count_tick(World& world) { ++scratch<TicksBegun>(world).count; }

} // namespace

void add_scratch_rules(Rulebook& book) { book.state<Scratch>().system(count_tick, {.stage = Stage::input}); }

std::uint64_t ticks_begun(World& world) { return scratch<TicksBegun>(world).count; }

} // namespace reprise::detail
