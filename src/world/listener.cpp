#include <reprise/world/detail/rule.hpp>

#include "world/universe.hpp"

namespace reprise::detail {

events::Listener* call_for_each(events::Listener& listener, const void* world, events::Serial limit) {
    const BoundListener& bound = bound_of(listener);
    DispatchState& dispatch = bound.dispatch;
    if (!bound.selects) {
        const std::uint32_t spot = std::exchange(dispatch.spot, DispatchState::nobody);
        bound.rule.call_listener(listener, world, 0);
        // Settling has looked the target up again, if there is one.
        if (dispatch.spot == DispatchState::nobody) dispatch.spot = spot;
        return listener.pass_on(world, limit);
    }
    bool heard = false;
    if (dispatch.spot == DispatchState::everyone) {
        Pass pass{WorldData::of(world_at(world)), bound.rule.terms};
        const auto wanted = [&] { return !dispatch.answers || dispatch.answers->open; };
        for (std::size_t row = pass.next(0); row != Pass::done; row = wanted() ? pass.next(row) : Pass::done) {
            for (; row < pass.end && wanted(); ++row) {
                dispatch.spot = pass.first_spot + static_cast<std::uint32_t>(row);
                dispatch.missed = false;
                bound.rule.call_listener(listener, world, 0);
                heard = heard || !dispatch.missed;
            }
        }
        dispatch.spot = DispatchState::everyone;
    }
    dispatch.missed = !heard;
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

events::Listener* settle_and_pass_on(events::Listener& listener, const void* world, events::Serial limit) {
    Universe& universe = WorldData::of(world_at(world)).universe;
    universe.router.pairs.note_deaths(listener);
    universe.entities.settle_if_outermost();
    universe.router.bus.dispatcher.unsettle(); // the next event's target has been looked up
    if (const Address to = universe.router.bus.dispatcher.current().to()) {
        universe.router.dispatch.spot = universe.router.spot_of_target(to);
    }
    return listener.pass_on(world, limit);
}

SenderPart find_sender(World& world, const Term& term, bool may_be_dead) {
    const Universe& universe = WorldData::of(world).universe;
    const Locator& locator = universe.entities.locator();
    const Entity sender = entity_at(universe.router.bus.dispatcher.current().from());
    std::uint32_t spot = locator.spot_of(sender);
    if (spot == Locator::nowhere) {
        spot = may_be_dead ? universe.entities.spot_of_remains(sender) : universe.router.pairs.spot_of_remains(sender);
    }
    const TypeInfo& type = *term.type;
    return {sender, term.writes ? locator.cell<true>(spot, type.index, type.size)
                                : locator.cell<false>(spot, type.index, type.size)};
}

} // namespace reprise::detail
