#pragma once

#include <reprise/events/detail/bus.hpp>

namespace reprise::detail {

/// No entity has the highest index, which an address cannot hold.
constexpr Address address_of(std::uint32_t index, std::uint32_t generation) {
    return Address{index < UINT32_MAX ? index : UINT32_MAX - 1, generation};
}

/// What `World::send` needs to put a small, plain event behind others on its scene's wheel without a call.
struct Outbox {
    /// Larger events are copied by the engine's own code.
    static constexpr std::size_t largest_event = 64;

    explicit Outbox(events::Bus& shared) : bus(shared), wheel(&shared.memory) {}

    /// Null if the send takes more than that.
    REPRISE_INLINE events::Record* try_enqueue(std::uint32_t type_index, std::int64_t after, EventId cause,
                                               events::Record::Shape shape) {
        events::Channel* channel = channels[type_index];
        if (REPRISE_UNLIKELY(!channel || static_cast<std::uint64_t>(after) > longest_delay)) return nullptr;
        events::Record* room = nullptr;
        if (after == 0) {
            room = wheel.try_append_now(shape.size());
        } else {
            room = wheel.try_append(wheel.due_after(after), shape.size());
            if (REPRISE_UNLIKELY(!room)) room = append_later(after, shape.size());
        }
        return REPRISE_LIKELY(room) ? bus.begin_record(room, *channel, cause, shape) : nullptr;
    }

    /// `Wheel::append`, compiled once.
    events::Record* append_later(std::int64_t after, std::size_t bytes);

    events::Bus& bus;
    events::Channel* const* channels = nullptr; ///< by `TypeInfo::index`; null until first used
    std::uint64_t longest_delay = 0;            ///< 0 while the engine must be told of each delayed event
    events::Wheel wheel;
};

} // namespace reprise::detail
