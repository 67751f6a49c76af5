#include "world/router.hpp"

#include "core/internal.hpp"
#include "world/universe.hpp"

#include <algorithm>

namespace reprise::detail {

using events::Record;

/// The bus's handler for the records on one scene's wheel.
class Router::Drain {
public:
    Drain(Router& router, WorldData& home)
        : router_(router), home_(home), wheel_(home.queue.wheel()), locator_(router.universe_.entities.locator()) {}

    bool should_continue() const { return router_.alone_ != nullptr; }

    /// `chain` is null unless calling that is all there is to do.
    struct Prepared {
        events::Call chain;
        std::uint32_t location;
    };

    REPRISE_INLINE Prepared prepare(const Record& record) const {
        const events::Call chain = record.channel->chain;
        if (!record.has(Record::has_to)) return {chain, DispatchState::everyone};
        const Address to = record.stored_to();
        if (REPRISE_UNLIKELY(to.index() >= locator_.slot_count)) return {to ? nullptr : chain, DispatchState::everyone};
        const auto [generation, location] = locator_.slots[to.index()];
        const Locator::Block& block = locator_.block_at(location);
        const bool is_here = generation == to.generation() && block.world == &home_.world &&
                             !block.absent[location % Locator::block_rows];
        return REPRISE_LIKELY(is_here) ? Prepared{chain, location} : Prepared{};
    }

    REPRISE_INLINE void handle(Record& record, Prepared prepared) {
        if (REPRISE_UNLIKELY(!prepared.chain || (record.shape.flags & ~Record::routed) != Record::has_site)) {
            return handle_slow_path(record);
        }
        wheel_.count_taken();
        router_.dispatch.event = record.event();
        router_.dispatch.location = prepared.location;
        router_.bus.dispatcher.call_chain(prepared.chain, *record.channel, &home_.world);
    }

private:
    REPRISE_NOINLINE void handle_slow_path(Record& record) {
        if (record.has(Record::cancelled)) return;
        wheel_.count_taken();
        if (record.has(Record::rescheduled)) router_.moves.forget(record.id);
        const ScopeGuard destroy{[&] { record.destroy_event(); }};
        router_.deliver(home_, SceneQueue::event_of(record), record.to());
    }

    Router& router_;
    WorldData& home_;
    events::Wheel& wheel_;
    const Locator& locator_;
};

Ticket Router::send(WorldData& sender, ValueRef event, const Delivery& delivery, SourceLine source) {
    const std::int64_t after = delivery.after.ticks();
    if (after < 0) {
        fail("{}:{}: {} is sent with a delay of {} ticks", source.file, source.line, event.type->short_name, after);
    }
    const std::optional target = delivery.to ? universe_.entities.find(*delivery.to) : std::nullopt;
    WorldData& home = target ? target->table->world_data() : sender;
    if (after == 0) {
        // The first event to fall due on a wheel always comes this way, for it needs a new chunk.
        if (alone_ && alone_ != &home) {
            alone_ = nullptr;
            bus.dispatcher.defer_work();
        }
        if (bus.handles_reply()) bus.limit_replies(pending());
    }
    return home.queue.send(event, after, route_of(delivery.to, delivery.from), delivery.cause, source);
}

void Router::ask(WorldData& asker, ValueRef question, const AskOptions& options, Answers& answers, SourceLine source) {
    const Entities::RowLock lock{universe_.entities};
    const ScopeGuard resume{[this, outer = dispatch, info = current(), asked_at = asked_at_, nested = nested_] {
        dispatch = outer;
        current_ = info;
        asked_at_ = asked_at;
        nested_ = nested;
    }};
    dispatch.answers = &answers;
    asked_at_ = source;
    nested_ = bus.dispatcher.in_handler();
    const events::Route route = route_of(options.to, options.from);
    try {
        bus.nest(asker.queue.channel_for(*question.type), {route.to, route.from, options.cause},
                 [&](const Record&) { deliver(asker, question, route.to); });
    } catch (const QueueError& error) {
        fail("tick {}: {}", universe_.tick, error.what());
    } catch (const ListenerThrew& threw) {
        rethrow(threw);
    }
}

void Router::rethrow(const ListenerThrew& threw) const {
    try {
        std::rethrow_exception(threw.error);
    } catch (...) {
        const auto worlds = universe_.scenes.all();
        for (auto world_data = worlds.rbegin(); world_data != worlds.rend(); ++world_data) {
            for (const ActiveRule& listener : (*world_data)->rules.listeners) {
                if (listener.rule->call_listener == threw.listener) rethrow_from(*listener.rule);
            }
        }
        throw;
    }
}

bool Router::cancel(Ticket ticket) {
    ticket = moves.current(ticket);
    return std::ranges::any_of(universe_.scenes.all(),
                               [&](const auto& world_data) { return world_data->queue.cancel(ticket); });
}

std::size_t Router::pending() const {
    std::size_t count = 0;
    for (const auto& world_data : universe_.scenes.all()) count += world_data->queue.wheel().size();
    return count;
}

void Router::deliver_due() {
    for (const auto& world_data : universe_.scenes.all()) {
        if (!world_data->queue.wheel().may_have_due()) continue;
        try {
            drain();
        } catch (const ListenerThrew& threw) {
            rethrow(threw);
        }
        break;
    }
    if (!universe_.entities.moved.empty()) moves.follow();
}

void Router::drain() {
    const Entities::RowLock lock{universe_.entities};
    bus.begin_delivery();
    const ScopeGuard delivered{[this] { bus.end_delivery(); }};
    const events::Dispatcher::CurrentEventGuard handling{bus.dispatcher, bus.dispatcher.idle()};
    const ScopeGuard end{[this] { alone_ = nullptr; }};
    const auto worlds = universe_.scenes.all();
    const auto may_have_due = [](const auto& world_data) { return world_data->queue.wheel().may_have_due(); };
    while (!alone_) {
        bus.dispatcher.run_deferred_work_between_events();
        // Each scene has a clock of its own, so between scenes the order is by id.
        WorldData* first = nullptr;
        Record* front = nullptr;
        int busy = 0;
        const bool several = std::ranges::count_if(worlds, may_have_due) > 1;
        for (const auto& world_data : worlds) {
            if (!may_have_due(world_data)) continue;
            Record* record = several ? world_data->queue.wheel().front(false) : nullptr;
            if (several && !record) continue;
            if (busy++ > 0 && record->id > front->id) continue;
            first = world_data.get();
            front = record;
        }
        if (!first) return;
        Drain handler{*this, *first};
        if (busy > 1) {
            bus.deliver_front(first->queue.wheel(), *front, handler);
        } else {
            alone_ = first;
            bus.drain(first->queue.wheel(), handler);
        }
    }
}

std::uint32_t Router::location_of_target(Address to) const {
    const std::uint32_t location = universe_.entities.active_location(entity_at(to));
    return location != Locator::nowhere ? location : pairs.location_of_dead(entity_at(to));
}

void Router::deliver(WorldData& home, ValueRef event, Address to) {
    dispatch.location = to ? location_of_target(to) : DispatchState::everyone;
    if (dispatch.location == Locator::nowhere) return;
    dispatch.event = event.value;
    WorldData& world_data = to ? WorldData::of(*universe_.entities.locator().block_at(dispatch.location).world) : home;

    if (watcher_) watcher_->before(world_data.world, event);
    if (observer_) observer_->begin_event(world_data.world, event);
    const events::Listener* destroyer = pairs.destroyer_of(entity_at(to));
    int called = call_listeners(world_data, event, true, destroyer);
    if (&world_data == &universe_.scenes.game_wide()) {
        const auto scenes = universe_.scenes.stack();
        for (auto scene = scenes.rbegin(); scene != scenes.rend() && (*scene)->allowed.gets_input; ++scene) {
            called += call_listeners(**scene, event, false, destroyer);
        }
    }
    if (observer_) observer_->end_event(event, called);
    if (watcher_) watcher_->after(world_data.world, event, called);
}

int Router::call_listeners(WorldData& world_data, ValueRef event, bool with_game_wide,
                           const events::Listener* left_out) {
    int called = 0;
    for (events::Listener* listener = world_data.queue.channel_for(*event.type).first; listener;
         listener = listener->next) {
        if (dispatch.answers && !dispatch.answers->open) break;
        if (listener->paused || listener == left_out || (bound_of(*listener).game_wide && !with_game_wide)) continue;
        dispatch.missed = false;
        listener->call(*listener, &world_data.world, 0);
        if (!dispatch.missed) ++called;
    }
    return called;
}

const EventInfo& Router::current() const {
    const Record& record = bus.dispatcher.current();
    if (record.id == 0) return current_ = {};
    // A question stays where its asker has it, so its record has no size.
    return current_ = {record.id,
                       record.cause,
                       universe_.tick,
                       entity_at(record.to()),
                       entity_at(record.from()),
                       record.size() != 0 ? record.source() : asked_at_};
}

void Router::set_watcher(DeliveryWatcher& watcher) {
    watcher_ = &watcher;
    update_watched();
}

void Router::set_observer(TickObserver* observer) {
    observer_ = observer;
    update_watched();
}

void Router::update_watched() {
    for (const auto& world_data : universe_.scenes.all()) world_data->queue.update_watched();
}

void Router::update_paused() {
    for (const auto& world_data : universe_.scenes.all()) world_data->update_paused();
}

} // namespace reprise::detail
