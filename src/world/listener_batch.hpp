#pragma once

#include <reprise/world/world.hpp>

#include <cstdint>

namespace reprise::detail {

/// The name of a listener that changes no entity and sends no event, and so ends no batch.
inline constexpr Name passive_listener{"reprise.passive"};

/// Lets a listener answer a batch of events from an index, where each would otherwise scan all entities.
///
/// Components are plain data that any rule may write, so an index holds only while no other rule runs. A batch is such
/// an unbroken run of calls of one listener in one world. Its first few calls scan, which is cheaper than to build an
/// index that may not be used again. The listener must give the same result either way, and keep the index up to date
/// with its own writes.
class ListenerBatch {
public:
    enum class Lookup : std::uint8_t { scan, build_index, use_index };

    /// Call it once in each call of the listener to `Event`.
    template <class Event>
    Lookup next(World& world) {
        return next(world, type_of<Event>());
    }

private:
    Lookup next(World& world, const TypeInfo& event);
    /// Whether no other rule can have run since the last call.
    bool continues(World& world, const TypeInfo& event);

    int scans_ = 0;
    bool indexed_ = false;

    // At the last call
    const World* world_ = nullptr;
    std::uint64_t tick_ = 0; ///< by `Universe::ticks_begun`
    EventId event_ = 0;
    EventId last_sent_ = 0;
    std::uint64_t finished_ = 0; ///< events that were delivered or cancelled
};

} // namespace reprise::detail
