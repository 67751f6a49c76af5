#include "world/image.hpp"

#include "core/fail.hpp"
#include "world/universe.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

/// Calls `visit(first row, count)` for each page of a table.
template <class F>
void each_page(const Table& table, F visit) {
    for (std::size_t row = 0; row < table.size(); row += Table::page_rows) {
        visit(row, std::min(table.size() - row, Table::page_rows));
    }
}

void capture_table(const Table& table, TableImage& image) {
    image.entities.clear();
    each_page(table, [&](std::size_t row, std::size_t count) {
        image.entities.insert(image.entities.end(), &table.entity(row), &table.entity(row) + count);
    });
    image.inactive_rows.clear();
    for (std::uint32_t row = 0; image.inactive_rows.size() < table.absent_count(); ++row) {
        if (table.status(row) != row_active) image.inactive_rows.push_back(row);
    }
    image.columns.resize(table.types().size());
    for (std::size_t i = 0; i < image.columns.size(); ++i) {
        const TypeInfo& type = *table.types()[i];
        image.columns[i].reset(&type);
        each_page(table, [&](std::size_t row, std::size_t count) {
            encode(type, table.cell(type, row), count, image.columns[i].bytes);
        });
    }
}

void restore_table(Scope& scope, const TableImage& image) {
    std::vector<const TypeInfo*> types;
    types.reserve(image.columns.size());
    for (const Values& column : image.columns) types.push_back(column.info.value);
    Table::sort_types(types);
    // Not `table_for`: a migration can leave two tables with the same types, and each keeps its place in the order.
    Table& table = scope.tables.emplace_back(scope, scope.universe.entities.blocks(), types);
    for (const Entity entity : image.entities) {
        const std::size_t row = scope.universe.entities.place(entity, table);
        for (const TypeInfo* type : types) type->construct(table.cell(*type, row));
    }
    for (const std::uint32_t row : image.inactive_rows) table.set_status(row, row_inactive);
    for (const Values& column : image.columns) {
        const TypeInfo& type = *column.info.value;
        std::span<const std::uint8_t> bytes = column.bytes;
        each_page(table,
                  [&](std::size_t row, std::size_t count) { decode(type, table.cell(type, row), count, bytes); });
    }
}

void capture_scene(const Scope& scope, SceneImage& image, const TypeInfo* left_out) {
    image.scene.store(scope.scene);
    image.lets_below = scope.lets_below;
    image.clock = scope.clock;
    image.pace = scope.pace;
    image.now = scope.queue.now();
    image.paused = scope.paused;
    image.state.resize(scope.state.size());
    for (std::size_t i = 0; i < scope.state.size(); ++i) {
        &scope.state[i].type() == left_out ? image.state[i].reset(nullptr) : image.state[i].store(scope.state[i]);
    }
    image.tables.resize(scope.tables.size());
    auto table_image = image.tables.begin();
    for (const Table& table : scope.tables) capture_table(table, *table_image++);
    capture_events(scope, image.events);
}

void restore_scene(Scope& scope, const SceneImage& image) {
    scope.clock = image.clock;
    scope.pace = image.pace;
    scope.paused = image.paused;
    for (AnyValue& value : scope.state) {
        for (const Values& saved : image.state) {
            if (saved.info.value == &value.type()) value = saved.load();
        }
    }
    for (const TableImage& table : image.tables) restore_table(scope, table);
    restore_events(scope, image.now, image.events);
}

void require_rest(const Universe& universe) {
    if (universe.in_tick() || universe.entities.held())
        fail("the whole state can be taken or put back only between ticks");
}

} // namespace

void Values::reset(const TypeInfo* of) {
    type = of ? of->name : "";
    info.value = of;
    bytes.clear();
}

void Values::store(const AnyValue& value) {
    reset(value ? &value.type() : nullptr);
    if (value) encode(value.type(), value.get(), 1, bytes);
}

AnyValue Values::load() const {
    if (!info.value) return {};
    AnyValue value{*info.value};
    std::span<const std::uint8_t> rest = bytes;
    decode(value.type(), value.get(), 1, rest);
    return value;
}

void capture_events(const Scope& scope, std::vector<EventImage>& events) {
    events.resize(scope.queue.pending());
    auto event = events.begin();
    scope.queue.each_pending([&](const EventView& view) {
        const Parcel& parcel = *view.as<Parcel>();
        const Envelope envelope = view.envelope();
        event->id = envelope.id;
        event->cause = envelope.cause;
        event->due = envelope.due;
        event->ticket_due = parcel.ticket_due;
        event->to = envelope.to ? std::optional{entity_at(envelope.to)} : std::nullopt;
        event->from = entity_at(envelope.from);
        event->event.store(parcel.event);
        event->source.value = parcel.source;
        ++event;
    });
}

void restore_events(Scope& scope, Tick now, const std::vector<EventImage>& events) {
    // A fast clock may have run past events that are not delivered yet.
    scope.queue.reset(events.empty() ? now : std::min(now, events.front().due));
    for (const EventImage& event : events) {
        scope.universe.post.enqueue(scope, Parcel{event.event.load(), event.source.value, event.ticket_due},
                                    make_envelope(event.id, event.cause, event.due, event.to, event.from));
    }
    while (scope.queue.now() < now) scope.queue.advance();
}

void capture(const Universe& universe, StateImage& image, const TypeInfo* left_out) {
    require_rest(universe);
    image.tick = universe.tick;
    image.last_event = universe.post.last_id();
    image.run_seed = universe.run_seed;
    image.seed = universe.seed;
    image.vault_hash = universe.vault_hash;
    image.vault.value = universe.vault;
    image.random = universe.random;
    universe.input.capture(image.input);
    image.generations.clear();
    for (const Entities::Slot& slot : universe.entities.slots()) image.generations.push_back(slot.generation);
    image.free_slots = universe.entities.free_list();
    image.scenes.resize(universe.scenes.all().size());
    auto scene = image.scenes.begin();
    for (const auto& scope : universe.scenes.all()) capture_scene(*scope, *scene++, left_out);
    image.request.reset();
    if (const auto& request = universe.scenes.request()) {
        image.request = {.change = request->change, .below = request->below, .cause = request->cause};
        image.request->value.store(request->value);
    }
}

void restore(Universe& universe, const StateImage& image) {
    require_rest(universe);
    universe.tick = image.tick;
    universe.run_seed = image.run_seed;
    universe.seed = image.seed;
    universe.vault_hash = image.vault_hash;
    universe.vault = image.vault.value;
    universe.random = image.random;
    universe.input.restore(image.input);
    universe.post.reset(image.last_event);
    universe.scenes.clear();
    universe.entities.reset(image.generations, image.free_slots);
    for (const SceneImage& scene : image.scenes) {
        restore_scene(universe.scenes.add(scene.scene.load(), scene.lets_below), scene);
    }
    if (const auto& request = image.request) {
        universe.scenes.set_request({request->change, request->value.load(), request->below, request->cause});
    }
}

std::uint64_t hash_of(const StateImage& image, Bytes& scratch) {
    scratch.clear();
    encode(type_of<StateImage>(), &image, 1, scratch);
    return hash_bytes(scratch);
}

} // namespace reprise::detail
