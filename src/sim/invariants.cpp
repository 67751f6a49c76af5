#include "sim/invariants.hpp"

#include "sim/state_json.hpp"
#include "world/internal.hpp"

#include <fmt/core.h>

namespace reprise::detail {

void check_invariants(const Universe& universe) {
    for (const auto& world_data : universe.scenes.all()) {
        for (const Invariant* invariant : world_data->rules.invariants) {
            const std::optional<Entity> violation = invariant->find_violation(world_data->world);
            if (!violation) continue;
            const std::string who = *violation ? fmt::format(" by entity {}:{}", violation->index, violation->generation) : "";
            throw BrokenInvariant(fmt::format("tick {}: the invariant \"{}\" ({}) is broken{}", universe.tick - 1,
                                              invariant->claim, source_text(invariant->source), who));
        }
    }
}

} // namespace reprise::detail
