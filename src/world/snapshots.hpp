#pragma once

#include "world/image.hpp"

// Between a universe and its image. Both ways cost what has changed since the last of either: the universe keeps that
// image, and looks only at the pages that are marked, and the events that are logged.
namespace reprise::detail {

class Scope;
class Universe;

/// What becomes of an image. It is the same either way, but one that is only read is made with no allocation.
enum class Use : std::uint8_t { read, kept };

/// Brings `Universe::captured` up to date.
const StateImage& capture(Universe& universe, Use use = Use::read);
/// The hash of that, with no look at state of one type.
std::uint64_t hash_without(Universe& universe, const TypeInfo& left_out);
/// The slow way, which relies on no mark and no log.
StateImage capture_afresh(Universe& universe);

/// Puts everything back in place. `image` must be sound. Declared state that it lacks starts afresh.
void restore(Universe& universe, const StateImage& image);

// What capturing and restoring have in common.
void require_rest(const Universe& universe);
/// Brings the image of a scene's pending events up to date.
void capture_events(Scope& scope, SharedMap<EventImage>& events, bool by_log);

} // namespace reprise::detail
