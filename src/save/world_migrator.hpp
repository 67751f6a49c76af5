#pragma once

#include "world/internal.hpp"

#include <reprise/world/migrations.hpp>

#include <memory>

namespace reprise::detail {

class Universe;

/// Runs the game's code on a world from a save, in a universe of its own, so that a failure changes nothing.
class WorldMigrator {
public:
    /// `version` is the save's. `running` must outlive it.
    WorldMigrator(const Universe& running, int version);
    ~WorldMigrator();

    /// Whether the game has a migration of whole worlds that is later than the save.
    bool has_work() const { return !migrations_.empty(); }
    StateTree migrate(const StateTree& tree);

    /// Throws an `Error` if a world that was loaded with a `loss` ends the game within its first ticks. A game that
    /// continues from a slot could otherwise never be started again.
    void try_out(const StateTree& tree, std::string_view loss);

private:
    Universe& restored(const StateTree& tree);

    const Universe& running_;
    std::span<const WorldMigration> migrations_;
    std::unique_ptr<Universe> own_;
};

} // namespace reprise::detail
