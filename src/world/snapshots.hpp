#pragma once

#include "world/state_tree.hpp"

// Between a universe and its state tree. Both ways cost what has changed since the last of either: the universe keeps
// that state tree, and looks only at the pages that are dirty, and the events that are logged.
namespace reprise::detail {

class WorldData;
class Universe;

/// What becomes of a state tree. It is the same either way, but one that is only read is made with no allocation.
enum class CaptureMode : std::uint8_t { read, kept };

/// Brings `Universe::captured` up to date.
const StateTree& capture(Universe& universe, CaptureMode mode = CaptureMode::read);
/// The hash of that, with no look at state of one type.
std::uint64_t hash_without(Universe& universe, const TypeInfo& left_out);
/// The slow way, which relies on no dirty flag and no log.
StateTree capture_full(Universe& universe);

/// Puts everything back in place. `tree` must be valid. Declared state that it lacks gets its initial value.
void restore(Universe& universe, const StateTree& tree);

// What capturing and restoring have in common.
void require_between_ticks(const Universe& universe);
/// Brings the nodes of a scene's pending events up to date.
void capture_events(WorldData& world_data, SharedMap<EventNode>& events, bool by_log);

} // namespace reprise::detail
