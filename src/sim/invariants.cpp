#include "sim/invariants.hpp"

#include "sim/state_json.hpp"
#include "world/universe.hpp"

#include <fmt/core.h>

namespace reprise::detail {

void check_invariants(const Universe& universe) {
    for (const auto& scope : universe.scenes.all()) {
        for (const Invariant* invariant : scope->rules.invariants) {
            const std::optional<Entity> breach = invariant->find_breach(scope->world);
            if (!breach) continue;
            const std::string who = *breach ? fmt::format(" by entity {}:{}", breach->index, breach->generation) : "";
            throw BrokenInvariant(fmt::format("tick {}: the invariant \"{}\" ({}) is broken{}", universe.tick - 1,
                                              invariant->claim, source_text(invariant->source), who));
        }
    }
}

} // namespace reprise::detail
