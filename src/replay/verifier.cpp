#include "replay/verifier.hpp"

#include "save/internal.hpp"
#include "sim/internal.hpp"
#include "world/internal.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

Observation trace_into(Simulation& simulation, std::vector<std::string>& lines) {
    return simulation.trace([&lines](std::string_view line) { lines.emplace_back(line); });
}

SaveFile save_of(const Simulation& simulation) { return make_save(universe_of(simulation), full_capture(simulation)); }

std::string differing_state(const SaveFile& one, const SaveFile& other) {
    constexpr int max_lines = 10;
    std::string lines;
    int count = 0;
    each_difference(one, other, [&](const std::string& line) {
        if (++count <= max_lines) lines += "\n  " + line;
    });
    if (count > max_lines) lines += fmt::format("\n  and {} more", count - max_lines);
    return count > 0 ? lines : "\n  the state differs, though each value reads the same";
}

} // namespace

Verifier::Verifier(const Rulebook& rules, Simulation& simulation)
    : simulation_(simulation), rerun_(rules, simulation.world().assets(), simulation.options()),
      tracing_(trace_into(simulation, events_)), rerun_tracing_(trace_into(rerun_, rerun_events_)) {}

void Verifier::before_tick() {
    events_.clear();
    rerun_events_.clear();
    // The second simulation is rebuilt each time, so that a stale cache in the first shows as a difference.
    rebuild_from(rerun_, full_capture(simulation_));
}

std::string Verifier::after_tick(const InputFrame& frame) {
    try {
        rerun_.step(frame);
    } catch (const Error& error) {
        return fmt::format("\n  only the second time: {}", error.what());
    }
    const std::uint64_t hash = hash_of(full_capture(simulation_), scratch_);
    if (hash != rerun_.hash()) return differing_state(save_of(simulation_), save_of(rerun_)) + differing_event();
    if (hash == simulation_.hash()) return differing_event();
    return "\n  a rule wrote through a pointer kept from an earlier tick, or through a const reference:" +
           differing_state(make_save(universe_of(simulation_), tree_of(simulation_)), save_of(simulation_));
}

std::string Verifier::differing_event() const {
    const auto [first, second] = std::ranges::mismatch(events_, rerun_events_);
    if (first == events_.end() && second == rerun_events_.end()) return {};
    return fmt::format("\n  the first event that differs: {}\n    -> {}", first != events_.end() ? *first : "(none)",
                       second != rerun_events_.end() ? *second : "(none)");
}

} // namespace reprise::detail
