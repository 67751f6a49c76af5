#include <reprise/world/detail/rule.hpp>

#include "world/universe.hpp"

namespace reprise::detail {

events::Listener* call_for_each(events::Listener& listener, const void* world, events::Serial limit) {
    const BoundListener& bound = bound_of(listener);
    Arrival& arrival = bound.arrival;
    if (!bound.selects) {
        const std::uint32_t spot = std::exchange(arrival.spot, Arrival::nobody);
        bound.rule.call_listener(listener, world, 0);
        // Settling has looked the target up again, if there is one.
        if (arrival.spot == Arrival::nobody) arrival.spot = spot;
        return listener.pass_on(world, limit);
    }
    bool heard = false;
    if (arrival.spot == Arrival::everyone) {
        Pass pass{Scope::of(world_at(world)), bound.rule.terms};
        const auto wanted = [&] { return !arrival.answers || arrival.answers->open; };
        for (std::size_t row = pass.next(0); row != Pass::done; row = wanted() ? pass.next(row) : Pass::done) {
            for (; row < pass.end && wanted(); ++row) {
                arrival.spot = pass.first_spot + static_cast<std::uint32_t>(row);
                arrival.missed = false;
                bound.rule.call_listener(listener, world, 0);
                heard = heard || !arrival.missed;
            }
        }
        arrival.spot = Arrival::everyone;
    }
    arrival.missed = !heard;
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
    Universe& universe = Scope::of(world_at(world)).universe;
    universe.router.pairs.note_deaths(listener);
    universe.entities.settle_if_outermost();
    universe.router.bus.dispatcher.unsettle(); // the next event's target has been looked up
    if (const Address to = universe.router.bus.dispatcher.current().to()) {
        universe.router.arrival.spot = universe.router.spot_of_target(to);
    }
    return listener.pass_on(world, limit);
}

SenderPart find_sender(World& world, const Term& term, bool may_be_dead) {
    const Universe& universe = Scope::of(world).universe;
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
