#pragma once

#include "world/image.hpp"

#include <reprise/core/name.hpp>

#include <set>

namespace reprise::detail {

/// The world at one tick. Its image has no vault.
struct KeptWorld {
    StateImage image{};
    std::uint64_t hash = 0;
};

using Kept = std::shared_ptr<const KeptWorld>;

/// A run's checkpoints, and the slots that it has saved or read. Snapshots share one, so a change makes a new one.
struct Vault {
    std::map<Name, std::vector<Kept>> checkpoints{}; ///< oldest first; no list is empty
    std::map<std::string, Kept> slots{};
    /// What the `SourceLine`s of events that came from a file point into.
    std::vector<std::shared_ptr<const std::set<std::string>>> source_files{};

    /// 0 if it holds no world.
    std::uint64_t hash() const;
};

Kept keep_world(StateImage image);

} // namespace reprise::detail
