#include "world/post.hpp"

#include "core/at_exit.hpp"
#include "core/fail.hpp"
#include "world/pass.hpp"
#include "world/universe.hpp"

#include <algorithm>

namespace reprise::detail {

Envelope make_envelope(EventId id, EventId cause, Tick due, std::optional<Entity> to, Entity from) {
    // No entity has the highest index, which an address cannot hold.
    const auto address = [](Entity entity) {
        return Address{std::min(entity.index, UINT32_MAX - 1), entity.generation};
    };
    return {id, cause, due, to ? address(*to) : Address{}, from ? address(from) : Address{}};
}

Ticket Post::send(Scope& sender, Part event, const Delivery& delivery, SourceLine source) {
    if (delivery.after.ticks() < 0) {
        fail("{}:{}: {} is sent with a delay of {} ticks", source.file, source.line, event.type->short_name,
             delivery.after.ticks());
    }
    const std::optional target = delivery.to ? universe_.entities.find(*delivery.to) : std::nullopt;
    Scope& home = target ? target->table->scope() : sender;
    const Ticket ticket{++last_id_, home.queue.now() + static_cast<Tick>(delivery.after.ticks())};
    const EventId cause = delivery.cause != 0 ? delivery.cause : current_.id;
    enqueue(home, Parcel{AnyValue{*event.type, event.value, &universe_.memory}, source, ticket.due()},
            make_envelope(ticket.id(), cause, ticket.due(), delivery.to, delivery.from));
    return ticket;
}

void Post::enqueue(Scope& home, Parcel parcel, const Envelope& envelope) {
    if (parcel.ticket_due != envelope.due) moved_dues_[envelope.id] = envelope.due;
    home.queue.restore(std::move(parcel), envelope);
}

bool Post::cancel(Ticket ticket) {
    if (const auto moved = moved_dues_.find(ticket.id()); moved != moved_dues_.end())
        ticket = {moved->first, moved->second};
    return std::ranges::any_of(universe_.scenes.all(), [&](const auto& scope) { return scope->queue.cancel(ticket); });
}

void Post::reset(EventId last_id) {
    last_id_ = last_id;
    moved_dues_.clear();
}

Scope* Post::next_to_deliver() const {
    Scope* first = nullptr;
    EventId first_id = 0;
    for (const auto& scope : universe_.scenes.all()) {
        const EventId id = scope->queue.next_due();
        if (id != 0 && (!first || id < first_id)) {
            first = scope.get();
            first_id = id;
        }
    }
    return first;
}

void Post::deliver_due() {
    std::size_t limit = max_replies;
    for (const auto& scope : universe_.scenes.all()) limit += 16 * scope->queue.pending();
    std::vector<std::string_view> last_types;
    for (std::size_t delivered = 0; Scope* scope = next_to_deliver(); ++delivered) {
        scope->queue.deliver_one();
        if (delivered < limit) continue;
        // A few more, to learn which types the loop is made of.
        const std::string_view type = last_delivered_->short_name;
        if (std::ranges::find(last_types, type) == last_types.end()) last_types.push_back(type);
        if (delivered < limit + 100) continue;
        std::string names;
        for (const std::string_view name : last_types) (names += names.empty() ? "" : ", ") += name;
        fail("tick {}: listeners answer each other without end, with {}; send one of them with a delay", universe_.tick,
             names);
    }
    follow_moved_entities();
}

void Post::deliver(Scope& home, const Parcel& parcel) {
    const Envelope envelope = home.queue.envelope();
    const bool addressed = static_cast<bool>(envelope.to);
    const std::optional target = addressed ? universe_.entities.find_active(entity_at(envelope.to)) : std::nullopt;
    last_delivered_ = &parcel.event.type();
    if (addressed && !target) return;
    Scope& scope = target ? target->table->scope() : home;

    current_ = {envelope.id,  envelope.cause, universe_.tick, entity_at(envelope.to), entity_at(envelope.from),
                parcel.source};
    const AtExit end_delivery{[this] { current_ = {}; }};
    if (watcher_) watcher_->before(scope.world, parcel.event);
    if (probe_) probe_->begin_event(scope.world, parcel.event);
    int heard = run_listeners(scope, parcel.event, addressed, true);
    if (&scope == &universe_.scenes.game_wide()) {
        const auto scenes = universe_.scenes.stack();
        for (auto scene = scenes.rbegin(); scene != scenes.rend() && (*scene)->allowed.gets_input; ++scene) {
            heard += run_listeners(**scene, parcel.event, addressed, false);
        }
    }
    if (probe_) probe_->end_event(parcel.event, heard);
    if (watcher_) watcher_->after(scope.world, parcel.event, heard);
}

int Post::run_listeners(Scope& scope, const AnyValue& event, bool addressed, bool with_game_wide) {
    int heard = 0;
    for (const ActiveRule& listener : scope.rules.listeners[event.type().index]) {
        if ((listener.game_wide && !with_game_wide) || universe_.is_paused(scope, listener)) continue;
        const Entities::Hold hold{universe_.entities};
        if (run_listener(scope, listener, event.get(), addressed)) ++heard;
    }
    return heard;
}

bool Post::run_listener(Scope& scope, const ActiveRule& listener, void* event, bool addressed) {
    const Rule& rule = *listener.rule;
    const Entities& entities = universe_.entities;
    const auto call = [&](std::optional<Entities::Place> target) {
        void* arguments[max_terms];
        SenderPart senders[max_terms];
        for (std::size_t i = 0; i < rule.terms.size(); ++i) {
            const Term& term = rule.terms[i];
            if (term.need == Need::sender) {
                std::optional sender = entities.find(current_.from);
                if (!sender && rule.outlives_sender) sender = entities.find_remains(current_.from);
                if (!sender || !sender->table->has(*term.type)) return false;
                senders[i] = {current_.from, sender->table->cell(*term.type, sender->row)};
                arguments[i] = &senders[i];
            } else if (term.need == Need::event) {
                arguments[i] = event;
            } else {
                arguments[i] = target ? argument_for(term, scope, *target->table, target->row) : &scope.world;
            }
        }
        rule.call(rule.function, arguments);
        return true;
    };

    if (!listener.needs_entity) return call(std::nullopt);
    if (addressed) {
        const std::optional target = entities.find_active(current_.to);
        return target && matches(*target->table, rule.terms) && call(target);
    }
    bool heard = false;
    Pass pass{scope, rule.terms};
    while (const Batch* batch = pass.next()) {
        for (std::size_t row = 0; row < batch->rows; ++row) {
            if (const std::optional slot = entities.find_active(batch->entities[row])) heard = call(slot) || heard;
        }
    }
    return heard;
}

void Post::follow_moved_entities() {
    if (!universe_.entities.take_moved()) return;
    const auto scopes = universe_.scenes.all();
    std::vector<std::vector<EventImage>> sorted(scopes.size());
    std::vector<EventImage> events;
    for (const auto& scope : scopes) {
        capture_events(*scope, events);
        for (EventImage& event : events) {
            const std::optional target = event.to ? universe_.entities.find(*event.to) : std::nullopt;
            const Scope& home = target ? target->table->scope() : *scope;
            const Tick now = scope->queue.now();
            if (&home != scope.get()) event.due = home.queue.now() + (std::max(event.due, now) - now);
            sorted[universe_.scenes.index_of(home)].push_back(std::move(event));
        }
    }
    moved_dues_.clear();
    for (std::size_t i = 0; i < scopes.size(); ++i) {
        std::ranges::sort(sorted[i], {}, [](const EventImage& event) { return std::pair{event.due, event.id}; });
        restore_events(*scopes[i], scopes[i]->queue.now(), sorted[i]);
    }
}

} // namespace reprise::detail
