#pragma once

#include "sequence/program.hpp"

#include <span>
#include <vector>

namespace reprise::detail {

/// Finds the steps that wait for an event, and the instances that an entity owns, without a look at the others. It is
/// `scratch`: it is made anew when a tick first needs it, and its results do not depend on when that was.
class WaitIndex {
public:
    struct Match {
        EventId order = 0; ///< `ActiveStep::began`, or `Sequence::started`
        Entity instance{};
    };

    static WaitIndex& of(World& world);

    void add_instance(Entity instance, const Sequence& state);
    /// For an `until` that has just begun.
    void add_wait(Entity instance, const Sequence& state, const ActiveStep& active, const SequenceStep& step);

    // The oldest first. Each list is valid until its function is called again.

    /// The `until` steps of all worlds that hear this event. `to` may be empty.
    std::span<const Match> waiting_for(World& world, const TypeInfo& event, Entity to);
    /// The instances that the entity owns, but for those that another has called.
    std::span<const Match> owned_by(World& world, Entity owner);

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// A link of a chain. Each entity has a chain, and each type of event has two: for events with and with no target.
    struct Entry {
        Match match{};
        const TypeInfo* event = nullptr; ///< null for an owner's instance
        Entity to{};
        std::size_t chain = 0;
        std::uint32_t next = none;
    };

    void refresh(World& world);
    void link(std::size_t chain, Match match, const TypeInfo* event, Entity to);
    void collect(const World& world, std::size_t chain, const TypeInfo* event, Entity to, std::vector<Match>& found);

    bool built_ = false;
    std::uint64_t tick_ = 0; ///< by `Universe::ticks_begun`
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> heads_;
    std::vector<Match> waiting_, owned_;
};

} // namespace reprise::detail
