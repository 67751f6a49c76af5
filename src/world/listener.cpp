#include <reprise/world/detail/rule.hpp>

#include "world/universe.hpp"

namespace reprise::detail {

events::Listener* call_for_each(events::Listener& listener, const void* world, events::Serial limit) {
    const BoundListener& bound = bound_of(listener);
    DispatchState& dispatch = bound.dispatch;
    if (!bound.selects) {
        const std::uint32_t location = std::exchange(dispatch.location, DispatchState::nobody);
        bound.rule.call_listener(listener, world, 0);
        // Settling has looked the target up again, if there is one.
        if (dispatch.location == DispatchState::nobody) dispatch.location = location;
        return listener.call_next(world, limit);
    }
    bool called = false;
    if (dispatch.location == DispatchState::everyone) {
        QueryCursor cursor{WorldData::of(world_at(world)), bound.rule.terms};
        const auto wanted = [&] { return !dispatch.answers || dispatch.answers->open; };
        for (std::size_t row = cursor.next(0); row != QueryCursor::done;
             row = wanted() ? cursor.next(row) : QueryCursor::done) {
            for (; row < cursor.end && wanted(); ++row) {
                dispatch.location = cursor.first_location + static_cast<std::uint32_t>(row);
                dispatch.missed = false;
                bound.rule.call_listener(listener, world, 0);
                called = called || !dispatch.missed;
            }
        }
        dispatch.location = DispatchState::everyone;
    }
    dispatch.missed = !called;
    return finish_listener(listener, world, limit);
}

events::Listener* call_with_world(events::Listener& listener, const void* world, events::Serial limit) {
    const BoundListener& bound = bound_of(listener);
    try {
        bound.rule.run_system(bound.function, world_at(world));
    } catch (...) {
        rethrow_from(bound.rule);
    }
    return finish_listener(listener, world, limit);
}

events::Listener* flush_and_call_next(events::Listener& listener, const void* world, events::Serial limit) {
    Universe& universe = WorldData::of(world_at(world)).universe;
    universe.router.pairs.note_deaths(listener);
    universe.entities.flush_if_outermost();
    universe.router.bus.dispatcher.defer_work(); // the next event's target has been looked up
    if (const Address to = universe.router.bus.dispatcher.current().to()) {
        universe.router.dispatch.location = universe.router.location_of_target(to);
    }
    return listener.call_next(world, limit);
}

SenderRef find_sender(World& world, const Term& term, bool may_be_dead) {
    const Universe& universe = WorldData::of(world).universe;
    const Locator& locator = universe.entities.locator();
    const Entity sender = entity_at(universe.router.bus.dispatcher.current().from());
    std::uint32_t location = locator.location_of(sender);
    if (location == Locator::nowhere) {
        location =
            may_be_dead ? universe.entities.location_of_dead(sender) : universe.router.pairs.location_of_dead(sender);
    }
    const TypeInfo& type = *term.type;
    return {sender, term.writes ? locator.cell<true>(location, type.index, type.size)
                                : locator.cell<false>(location, type.index, type.size)};
}

} // namespace reprise::detail
