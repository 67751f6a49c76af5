#include "world/router.hpp"

#include "core/at_exit.hpp"
#include "core/fail.hpp"
#include "world/universe.hpp"

#include <algorithm>

namespace reprise::detail {

using events::Record;

/// The bus's handler for the records on one scene's wheel.
class Router::Drain {
public:
    Drain(Router& router, Scope& home)
        : router_(router), home_(home), wheel_(home.queue.wheel()), locator_(router.universe_.entities.locator()) {}

    bool goes_on() const { return router_.alone_ != nullptr; }

    /// `chain` is null unless calling that is all there is to do.
    struct Prepared {
        events::Call chain;
        std::uint32_t spot;
    };

    [[gnu::always_inline]] Prepared prepare(const Record& record) const {
        const events::Call chain = record.channel->chain;
        if (!record.has(Record::has_to)) return {chain, Arrival::everyone};
        const Address to = record.stored_to();
        if (REPRISE_EVENTS_RARELY(to.index() >= locator_.slot_count)) return {to ? nullptr : chain, Arrival::everyone};
        const auto [generation, spot] = locator_.slots[to.index()];
        const Locator::Block& block = locator_.block_at(spot);
        const bool is_here =
            generation == to.generation() && block.world == &home_.world && !block.absent[spot % Locator::block_rows];
        return REPRISE_EVENTS_USUALLY(is_here) ? Prepared{chain, spot} : Prepared{};
    }

    [[gnu::always_inline]] void handle(Record& record, Prepared prepared) {
        if (REPRISE_EVENTS_RARELY(!prepared.chain || (record.shape.flags & ~Record::routed) != Record::has_site)) {
            return handle_with_care(record);
        }
        wheel_.count_taken();
        router_.arrival.event = record.event();
        router_.arrival.spot = prepared.spot;
        router_.bus.dispatcher.call_chain(prepared.chain, *record.channel, &home_.world);
    }

private:
    [[gnu::noinline]] void handle_with_care(Record& record) {
        if (record.has(Record::cancelled)) return;
        wheel_.count_taken();
        if (record.has(Record::rescheduled)) router_.moves.forget(record.id);
        const events::Destroying destroying{record};
        router_.deliver(home_, SceneQueue::event_of(record), record.to());
    }

    Router& router_;
    Scope& home_;
    events::Wheel& wheel_;
    const Locator& locator_;
};

Ticket Router::send(Scope& sender, Part event, const Delivery& delivery, SourceLine source) {
    const std::int64_t after = delivery.after.ticks();
    if (after < 0) {
        fail("{}:{}: {} is sent with a delay of {} ticks", source.file, source.line, event.type->short_name, after);
    }
    const std::optional target = delivery.to ? universe_.entities.find(*delivery.to) : std::nullopt;
    Scope& home = target ? target->table->scope() : sender;
    if (after == 0) {
        // The first event to fall due on a wheel always comes this way, for it needs a new chunk.
        if (alone_ && alone_ != &home) {
            alone_ = nullptr;
            bus.dispatcher.unsettle();
        }
        if (bus.handles_reply()) bus.limit_replies(pending());
    }
    return home.queue.send(event, after, route_of(delivery.to, delivery.from), delivery.cause, source);
}

void Router::ask(Scope& asker, Part question, const AskOptions& options, Answers& answers, SourceLine source) {
    const Entities::Hold hold{universe_.entities};
    const AtExit resume{[this, outer = arrival, info = current(), asked_at = asked_at_, nested = nested_] {
        arrival = outer;
        current_ = info;
        asked_at_ = asked_at;
        nested_ = nested;
    }};
    arrival.answers = &answers;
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
        const auto scopes = universe_.scenes.all();
        for (auto scope = scopes.rbegin(); scope != scopes.rend(); ++scope) {
            for (const ActiveRule& listener : (*scope)->rules.listeners) {
                if (listener.rule->call_listener == threw.listener) rethrow_from(*listener.rule);
            }
        }
        throw;
    }
}

bool Router::cancel(Ticket ticket) {
    ticket = moves.current(ticket);
    return std::ranges::any_of(universe_.scenes.all(), [&](const auto& scope) { return scope->queue.cancel(ticket); });
}

std::size_t Router::pending() const {
    std::size_t count = 0;
    for (const auto& scope : universe_.scenes.all()) count += scope->queue.wheel().size();
    return count;
}

void Router::deliver_due() {
    for (const auto& scope : universe_.scenes.all()) {
        if (!scope->queue.wheel().may_have_due()) continue;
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
    const Entities::Hold hold{universe_.entities};
    const events::Bus::Delivering delivering{bus};
    const events::Dispatcher::Scope handling{bus.dispatcher, bus.dispatcher.idle()};
    const AtExit end{[this] { alone_ = nullptr; }};
    const auto scopes = universe_.scenes.all();
    const auto may_have_due = [](const auto& scope) { return scope->queue.wheel().may_have_due(); };
    while (!alone_) {
        bus.dispatcher.settle_between_events();
        // Each scene has a clock of its own, so between scenes the order is by id.
        Scope* first = nullptr;
        Record* front = nullptr;
        int busy = 0;
        const bool several = std::ranges::count_if(scopes, may_have_due) > 1;
        for (const auto& scope : scopes) {
            if (!may_have_due(scope)) continue;
            Record* record = several ? scope->queue.wheel().front(false) : nullptr;
            if (several && !record) continue;
            if (busy++ > 0 && record->id > front->id) continue;
            first = scope.get();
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

std::uint32_t Router::spot_of_target(Address to) const {
    const std::uint32_t spot = universe_.entities.active_spot(entity_at(to));
    return spot != Locator::nowhere ? spot : pairs.spot_of_remains(entity_at(to));
}

void Router::deliver(Scope& home, Part event, Address to) {
    arrival.spot = to ? spot_of_target(to) : Arrival::everyone;
    if (arrival.spot == Locator::nowhere) return;
    arrival.event = event.value;
    Scope& scope = to ? Scope::of(*universe_.entities.locator().block_at(arrival.spot).world) : home;

    if (watcher_) watcher_->before(scope.world, event);
    if (probe_) probe_->begin_event(scope.world, event);
    const events::Listener* destroyer = pairs.destroyer_of(entity_at(to));
    int heard = call_listeners(scope, event, true, destroyer);
    if (&scope == &universe_.scenes.game_wide()) {
        const auto scenes = universe_.scenes.stack();
        for (auto scene = scenes.rbegin(); scene != scenes.rend() && (*scene)->allowed.gets_input; ++scene) {
            heard += call_listeners(**scene, event, false, destroyer);
        }
    }
    if (probe_) probe_->end_event(event, heard);
    if (watcher_) watcher_->after(scope.world, event, heard);
}

int Router::call_listeners(Scope& scope, Part event, bool with_game_wide, const events::Listener* left_out) {
    int heard = 0;
    for (events::Listener* listener = scope.queue.channel_for(*event.type).first; listener; listener = listener->next) {
        if (arrival.answers && !arrival.answers->open) break;
        if (listener->paused || listener == left_out || (bound_of(*listener).game_wide && !with_game_wide)) continue;
        arrival.missed = false;
        listener->call(*listener, &scope.world, 0);
        if (!arrival.missed) ++heard;
    }
    return heard;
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

void Router::set_probe(Probe* probe) {
    probe_ = probe;
    update_watched();
}

void Router::update_watched() {
    for (const auto& scope : universe_.scenes.all()) scope->queue.update_watched();
}

void Router::update_paused() {
    for (const auto& scope : universe_.scenes.all()) scope->update_paused();
}

} // namespace reprise::detail
