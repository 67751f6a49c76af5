#include "world/scene_queue.hpp"

#include "world/universe.hpp"

#include <algorithm>

namespace reprise::detail {

using events::Record;

Record* Outbox::append_later(std::int64_t after, std::size_t bytes) {
    return wheel.append(wheel.due_after(after), bytes);
}

SceneQueue::SceneQueue(WorldData& world_data, Outbox& outbox)
    : data_(world_data), router_(world_data.universe.router), outbox_(outbox), channels_(all_types().size() + 1) {
    outbox_.channels = channels_.data();
    events::Dispatcher& dispatcher = router_.bus.dispatcher;
    const Locator& locator = world_data.universe.entities.locator();
    for (const ActiveRule& active : world_data.rules.listeners) {
        const Rule& rule = *active.rule;
        events::Listener* listener = dispatcher.allocate(channel_for(*rule.event), {}, active.kind);
        if (!listener) fail("pending events leave no room for the listeners of another scene");
        const TermMask state = world_data.universe.rules.state_among(rule.terms);
        new (listener->handler_storage()) BoundListener{locator,
                                                        locator.columns,
                                                        router_.dispatch,
                                                        rule.function,
                                                        rule,
                                                        active.game_wide,
                                                        state,
                                                        selects_entities(rule.terms, state)};
        dispatcher.insert(*listener, rule.options.priority);
        if (!rule.options.name.empty()) named_.push_back(listener);
    }
}

SceneQueue::~SceneQueue() {
    clear(0);
    wheel().release();
    for (TypedChannel& channel : owned_channels_) router_.bus.dispatcher.remove_all(channel);
}

events::Channel& SceneQueue::channel_for(const TypeInfo& type) {
    if (channels_[type.index]) return *channels_[type.index];
    TypedChannel& channel = owned_channels_.emplace_back();
    channel.info = &type;
    channel.boxed = type.size > max_event_size || type.align > max_event_alignment;
    // The type registry's names end in a null character.
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage)
    channel.described = {type.short_name.data(), type.index, nullptr,
                         channel.boxed ? &events::destroy<AnyValue> : type.destroy};
    channel.type = &channel.described;
    channel.watched = is_watched(type);
    channels_[type.index] = &channel;
    return channel;
}

bool SceneQueue::may_hold_caches() const {
    return std::ranges::any_of(owned_channels_, [](const TypedChannel& channel) { return channel.info->has_cache; });
}

ValueRef SceneQueue::event_of(Record& record) {
    const auto& channel = static_cast<const TypedChannel&>(*record.channel);
    return {channel.info, channel.boxed ? as<AnyValue>(record.event()).get() : record.event()};
}

void SceneQueue::update_paused() {
    for (events::Listener* listener : named_) {
        const BoundListener& bound = bound_of(*listener);
        const bool paused = data_.universe.is_paused(data_, bound.rule, bound.game_wide);
        if (paused != listener->paused) router_.bus.dispatcher.set_paused(*listener, paused);
    }
}

void SceneQueue::update_watched() {
    for (TypedChannel& channel : owned_channels_) {
        const bool watched = is_watched(*channel.info);
        if (watched != channel.watched) router_.bus.dispatcher.set_watched(channel, watched);
    }
}

bool SceneQueue::is_watched(const TypeInfo& type) const {
    // A game-wide event goes on to the listeners of the scenes.
    return router_.watches(type) || (!data_.rules.scene && data_.universe.rules.any_scene_listens(type));
}

Record::Shape SceneQueue::shape_of(const TypedChannel& channel, events::Route route) {
    const std::size_t size = channel.boxed ? sizeof(AnyValue) : channel.info->size;
    const std::size_t slack = channel.boxed ? 0 : std::max(channel.info->align, events::granule) - events::granule;
    unsigned flags = Record::has_site;
    if (channel.described.destroy) flags |= Record::needs_destroying;
    if (slack != 0) flags |= Record::padded;
    return events::shape_of(events::round_up(size, events::granule) + slack, flags, route);
}

void SceneQueue::fill(Record& record, void* event, events::Route route, SourceLine source) {
    const auto& channel = static_cast<const TypedChannel&>(*record.channel);
    record.set_parts(record.shape.flags, route, source);
    if (channel.boxed) {
        new (record.event()) AnyValue{*channel.info, event, &data_.universe.memory};
        return;
    }
    std::byte* place = events::align(record.event(), channel.info->align);
    record.shape.event_offset = static_cast<std::uint8_t>(place - record.at(0));
    move_construct(*channel.info, place, event);
}

Ticket SceneQueue::send(ValueRef event, std::int64_t after, events::Route route, EventId cause, SourceLine source) {
    auto& channel = static_cast<TypedChannel&>(channel_for(*event.type));
    Record* record = nullptr;
    try {
        record = router_.bus.enqueue(wheel(), channel, after, cause, shape_of(channel, route));
    } catch (const QueueError& error) {
        fail_for(error);
    }
    fill(*record, event.value, route, source);
    const Ticket ticket{record->id, wheel().due_after(after)};
    if (after == 0 || outbox_.longest_delay != 0) return ticket;
    note(ticket);
    const bool indexed = router_.moves.note(route.to, ticket);
    if (!logging_ && !indexed) outbox_.longest_delay = INT64_MAX;
    return ticket;
}

void SceneQueue::fail_for(const QueueError& error) const {
    if (error.kind() == QueueFault::Kind::runaway) {
        fail("tick {}: {}; send one of them with a delay", data_.universe.tick, error.what());
    }
    fail("{} cannot hold more than its {} pending events", data_.name(), wheel().size());
}

bool SceneQueue::cancel(Ticket ticket) {
    if (!wheel().cancel(ticket.id(), ticket.due())) return false;
    // After a rewind, lower ids are appended than the cancelled ones had.
    wheel().trim(ticket.due());
    router_.moves.forget(ticket.id());
    note(ticket);
    return true;
}

SceneQueue::UnqueuedEvent SceneQueue::unqueue(Record& record, Tick due) {
    const auto [type, value] = event_of(record);
    return {record.envelope(due), router_.moves.ticket_due(record, due), record.source(),
            AnyValue{*type, value, &data_.universe.memory}};
}

SceneQueue::UnqueuedEvent SceneQueue::take(Record& record, Tick due) {
    UnqueuedEvent unqueued = unqueue(record, due);
    cancel({record.id, due});
    return unqueued;
}

void SceneQueue::insert(std::vector<UnqueuedEvent> events) {
    const auto order = [](const UnqueuedEvent& unqueued) {
        return std::pair{unqueued.envelope.due, unqueued.envelope.id};
    };
    std::ranges::sort(events, {}, order);
    for (const UnqueuedEvent& unqueued : events) {
        note({unqueued.envelope.id, unqueued.envelope.due});
        router_.moves.note(unqueued.envelope.to, {unqueued.envelope.id, unqueued.envelope.due});
    }
    // A wheel only appends, so the few that must follow a new event are taken out and appended again.
    std::vector<UnqueuedEvent> batch;
    for (auto next = events.begin(); next != events.end(); batch.clear()) {
        const auto [due, first] = order(*next);
        events::Chunk* const rest = wheel().split_tail(due, first);
        const ScopeGuard join_tail{[&] { rest ? wheel().join_tail(*rest) : void(); }};
        const std::pair end{due, rest ? events::first_id_of(*rest) : UINT64_MAX};
        for (; next != events.end() && order(*next) < end; ++next) batch.push_back(std::move(*next));
        wheel().cut(due, first, [&, tick = due](Record& record) { batch.push_back(unqueue(record, tick)); });
        std::ranges::sort(batch, {}, order);
        for (const UnqueuedEvent& unqueued : batch) append(unqueued);
    }
}

void SceneQueue::append(const UnqueuedEvent& unqueued) {
    const auto& [envelope, ticket_due, source, event] = unqueued;
    auto& channel = static_cast<TypedChannel&>(channel_for(event.type()));
    const events::Route route{envelope.to, envelope.from};
    try {
        Record& record = *router_.bus.restore(wheel(), channel, envelope, shape_of(channel, route));
        fill(record, event.get(), route, source);
        if (ticket_due != envelope.due) router_.moves.reschedule(record, ticket_due, envelope.due);
    } catch (const QueueError& error) {
        fail_for(error);
    }
}

void SceneQueue::clear(Tick now) {
    if (router_.moves.any_rescheduled()) {
        wheel().each([this](const Record& record, Tick) { router_.moves.forget(record.id); });
    }
    wheel().reset(now);
    wheel().front(false);
    logging_ = false;
}

void SceneQueue::begin_log() {
    log_.clear();
    logging_ = true;
    intercept_delays();
    note_due();
}

void SceneQueue::advance(int ticks) {
    for (int i = 0; i < ticks; ++i) wheel().may_have_due() ? wheel().advance() : wheel().advance_drained();
    if (logging_) note_due();
}

/// A delivery writes no log, so its events are listed beforehand.
void SceneQueue::note_due() {
    logging_ = logging_ && !wheel().is_reading();
    if (logging_) wheel().each_due([this](const Record& record, Tick due) { note({record.id, due}); });
}

void SceneQueue::note(Ticket ticket) {
    logging_ = logging_ && log_.size() < wheel().size() + 256;
    if (logging_) log_.push_back(ticket);
}

} // namespace reprise::detail
