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
        if (table.absent(row)) image.inactive_rows.push_back(row);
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
    Table& table = scope.add_table(types);
    table.resize(image.entities.size());
    for (std::size_t row = 0; row < table.size(); ++row) {
        table.set_entity(row, image.entities[row]);
        scope.universe.entities.set_spot(image.entities[row], table.spot_of(row));
    }
    for (const std::uint32_t row : image.inactive_rows) table.set_absent(row, true);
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
    image.tables.resize(scope.tables().size());
    auto table_image = image.tables.begin();
    for (const Table* table : scope.tables()) capture_table(*table, *table_image++);
    capture_events(scope, image.events);
}

void restore_scene(Scope& scope, const SceneImage& image) {
    scope.clock = image.clock;
    scope.pace = image.pace;
    scope.paused = image.paused;
    for (AnyValue& value : scope.state) {
        for (const Values& saved : image.state) {
            if (saved.info.value != &value.type()) continue;
            std::span<const std::uint8_t> bytes = saved.bytes;
            decode(value.type(), value.get(), 1, bytes);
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
    events.resize(scope.queue.wheel().size());
    auto event = events.begin();
    scope.queue.wheel().each([&](events::Record& record, Tick due) {
        event->id = record.id;
        event->cause = record.cause;
        event->due = due;
        event->ticket_due = scope.universe.router.moves.ticket_due(record, due);
        event->to = record.to() ? std::optional{entity_at(record.to())} : std::nullopt;
        event->from = entity_at(record.from());
        const auto [type, value] = SceneQueue::event_of(record);
        event->event.reset(type);
        encode(*type, value, 1, event->event.bytes);
        event->source.value = record.source();
        ++event;
    });
}

void restore_events(Scope& scope, Tick now, const std::vector<EventImage>& events) {
    scope.queue.clear(now);
    std::vector<SceneQueue::Loose> loose;
    for (const EventImage& event : events) {
        const events::Route route = route_of(event.to, event.from);
        loose.push_back({{event.id, event.cause, event.due, route.to, route.from},
                         event.ticket_due,
                         event.source.value,
                         event.event.load()});
    }
    scope.queue.insert(std::move(loose));
}

void capture(Universe& universe, StateImage& image, const TypeInfo* left_out) {
    require_rest(universe);
    universe.router.moves.follow();
    image.tick = universe.tick;
    image.last_event = universe.router.bus.last_id;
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
    universe.router.bus.rewind(image.last_event);
    universe.scenes.clear();
    universe.entities.resize(image.generations.size(), image.free_slots.size());
    universe.entities.set_generations(0, image.generations);
    universe.entities.set_free(0, image.free_slots);
    universe.entities.moved.clear();
    for (const SceneImage& scene : image.scenes) {
        restore_scene(universe.scenes.add(scene.scene.load(), scene.lets_below), scene);
    }
    universe.router.update_paused();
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
