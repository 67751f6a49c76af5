#include "world/snapshots.hpp"
#include "world/universe.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

/// Whether values that the last state tree has as the wanted one does must be decoded all the same.
bool is_stale(const TypeInfo& type, DirtyFlags flags) {
    return flags.dirty() || type.untracked || (type.has_cache && flags.written());
}

void overwrite(const TypeInfo& type, void* first, std::size_t count, const Encoded& encoded) {
    for (std::size_t i = 0; i < count && type.has_cache; ++i) {
        destroy(type, advanced(first, i * type.size));
        type.construct(advanced(first, i * type.size));
    }
    EncodedView unread{encoded};
    decode(type, first, count, unread);
}

void restore_state(const AnyValue& state, const Shared<ValueNode>& last, const Shared<ValueNode>& wanted) {
    const DirtyFlags flags{state.get()};
    if (!last.is(wanted) || is_stale(state.type(), flags)) overwrite(state.type(), state.get(), 1, wanted->data);
    flags.note_restore();
}

void restore_declared_state(const WorldData& world_data, const SceneNode& last, const SceneNode& wanted) {
    const Shared<ValueNode> none;
    for (std::size_t i = 0; i < world_data.state.size(); ++i) {
        const TypeInfo& type = world_data.state[i].type();
        const auto is_of_type = [&](const Shared<ValueNode>& value) { return value->type.info.value == &type; };
        if (const auto saved = std::ranges::find_if(wanted.state, is_of_type); saved != wanted.state.end()) {
            restore_state(world_data.state[i], i < last.state.size() ? last.state[i] : none, *saved);
        } else {
            Shared<ValueNode> first;
            first.edit().store(type, first_value_of(*world_data.rules.state[i]).get());
            restore_state(world_data.state[i], none, first);
        }
    }
}

void restore_rows(Table& table, std::size_t first, const RowsNode& rows) {
    auto inactive = rows.inactive_rows.begin();
    for (std::size_t i = 0; i < rows.entities.size(); ++i) {
        table.set_entity(first + i, rows.entities[i]);
        table.world_data().universe.entities.set_location(rows.entities[i], table.location_of(first + i));
        const bool absent = inactive != rows.inactive_rows.end() && *inactive == i;
        if (absent) ++inactive;
        table.set_absent(first + i, absent);
    }
}

void restore_page(Table& table, std::size_t page, const PageNode& last, const PageNode& wanted) {
    const std::size_t first = page * Table::page_rows;
    const DirtyFlags row_flags = table.flags(0, page);
    const bool rows_changed = row_flags.dirty() || !last.rows.is(wanted.rows);
    if (rows_changed) restore_rows(table, first, *wanted.rows);
    for (std::size_t i = 0; i < table.types().size(); ++i) {
        const TypeInfo& type = *table.types()[i];
        const DirtyFlags flags = table.flags(type.index, page);
        if (rows_changed || !last.columns[i].is(wanted.columns[i]) || is_stale(type, flags) ||
            is_stale(type, row_flags)) {
            overwrite(type, table.cell(type, first), wanted.rows->entities.size(), *wanted.columns[i]);
        }
        flags.note_restore();
    }
    row_flags.note_restore();
}

void restore_table(Table& table, const TableNode& last, const TableNode& wanted) {
    table.resize(wanted.size());
    const Shared<PageNode> none;
    const auto last_page = [&](std::size_t page) -> auto& {
        return page < last.pages.size() ? last.pages[page] : none;
    };
    const auto restore = [&](std::size_t page) { restore_page(table, page, *last_page(page), *wanted.pages[page]); };
    for (std::size_t page = 0; page < wanted.pages.size() && (&last != &wanted || table.untracked()); ++page) {
        if (!last_page(page).is(wanted.pages[page]) || table.untracked()) restore(page);
    }
    table.each_dirty_page(true, restore);
}

void restore_tables(WorldData& world_data, const SceneNode& last, const SceneNode& wanted) {
    const auto info = [](const NamedType& type) { return type.info.value; };
    const std::vector<Shared<TableNode>>& tables = *wanted.tables;
    std::size_t kept = 0;
    while (kept < std::min(tables.size(), world_data.tables().size()) &&
           std::ranges::equal(*tables[kept]->types, world_data.tables()[kept]->types(), {}, info)) {
        ++kept;
    }
    world_data.keep_tables(kept);
    const TableNode none;
    for (std::size_t i = 0; i < tables.size(); ++i) {
        if (i >= kept) {
            std::vector<const TypeInfo*> types(tables[i]->types->size());
            std::ranges::transform(*tables[i]->types, types.begin(), info);
            world_data.add_table(types);
        }
        restore_table(*world_data.tables()[i], i < std::min(kept, last.tables->size()) ? *(*last.tables)[i] : none,
                      *tables[i]);
    }
}

void restore_slots(Entities& entities, const StateTree& last, const StateTree& wanted) {
    const auto differs = [](const NumberPages& a, const NumberPages& b, std::size_t page) {
        return page >= a->size() || !(*a)[page].is((*b)[page]);
    };
    entities.resize(size_of(wanted.generations), size_of(wanted.free_slots));
    for (std::size_t page = 0; page < wanted.generations->size(); ++page) {
        if (!entities.page_changed(page) && !differs(last.generations, wanted.generations, page)) continue;
        entities.set_generations(page * Entities::page_slots, *(*wanted.generations)[page]);
    }
    for (std::size_t page = 0; page < wanted.free_slots->size(); ++page) {
        const bool changed = page >= entities.first_free_changed() / Entities::page_slots;
        if (!changed && !differs(last.free_slots, wanted.free_slots, page)) continue;
        entities.set_free(page * Entities::page_slots, *(*wanted.free_slots)[page]);
    }
    entities.note_capture();
    entities.moved.clear();
}

/// Leaves `last` with the events that were pending.
void drop_unwanted_events(WorldData& world_data, SceneNode& last, const SceneNode& wanted) {
    // An event that stayed where it is would keep its cache.
    if (world_data.queue.log() && !world_data.queue.may_hold_caches()) {
        capture_events(world_data, last.events, true);
    } else {
        world_data.queue.clear(wanted.now);
        last.events = {};
    }
    last.events.each_not_in(wanted.events, [&](EventId id, const Shared<EventNode>& event) {
        [[maybe_unused]] const bool was_pending = world_data.queue.cancel({id, event->due});
        assert(was_pending);
    });
}

void add_wanted_events(WorldData& world_data, const SceneNode& last, const SceneNode& wanted) {
    // A fast clock may have run past events that are not delivered yet.
    const Tick overrun = std::min(wanted.now, static_cast<Tick>(ClockState::max_scale));
    world_data.queue.wheel().set_clock(wanted.now, wanted.now - overrun);
    std::vector<SceneQueue::UnqueuedEvent> unqueued;
    wanted.events.each_not_in(last.events, [&](EventId id, const Shared<EventNode>& event) {
        const events::Route route = route_of(event->to, event->from);
        unqueued.push_back({{id, event->cause, event->due, route.to, route.from},
                            event->ticket_due,
                            event->site.source,
                            event->event.load()});
    });
    world_data.queue.insert(std::move(unqueued));
    world_data.queue.begin_log();
}

} // namespace

void restore(Universe& universe, const StateTree& tree) {
    require_between_ticks(universe);
    ++universe.entities.revision;
    assert(&tree != &universe.captured);
    // Until it is done the universe has no last state tree, so that after a throw nothing is taken for unchanged.
    StateTree last = std::exchange(universe.captured, {});
    std::size_t kept = 0;
    for (bool same = true; const auto& world_data : universe.scenes.all()) {
        same = std::exchange(world_data->captured, false) && same && kept < tree.scenes.size() &&
               world_data->rules.scene == tree.scenes[kept].scene->type.info.value;
        if (same) ++kept;
    }
    universe.scenes.keep(kept);
    last.scenes.resize(kept);
    last.scenes.resize(tree.scenes.size());
    for (std::size_t i = kept; i < tree.scenes.size(); ++i) {
        const TypeInfo* type = tree.scenes[i].scene->type.info.value;
        universe.scenes.add(type ? AnyValue{*type} : AnyValue{}, {});
    }

    universe.tick = tree.tick;
    universe.run_seed = tree.run_seed;
    universe.seed = tree.seed;
    universe.save_store = tree.save_store;
    universe.random = tree.random;
    universe.input.restore(tree.input);
    restore_slots(universe.entities, last, tree);
    const auto worlds = universe.scenes.all();
    // An event may be due in another scene than it was, so all go before any comes.
    for (std::size_t i = 0; i < worlds.size(); ++i) drop_unwanted_events(*worlds[i], last.scenes[i], tree.scenes[i]);
    for (std::size_t i = 0; i < worlds.size(); ++i) {
        WorldData& world_data = *worlds[i];
        const SceneNode& scene = tree.scenes[i];
        world_data.lets_below = scene.lets_below;
        world_data.clock = scene.clock;
        world_data.clock_state = scene.clock_state;
        world_data.paused = scene.paused;
        if (world_data.scene) restore_state(world_data.scene, last.scenes[i].scene, scene.scene);
        restore_declared_state(world_data, last.scenes[i], scene);
        restore_tables(world_data, last.scenes[i], scene);
        add_wanted_events(world_data, last.scenes[i], scene);
    }
    universe.scenes.update_allowed();
    universe.router.update_paused();
    universe.router.bus.rewind(tree.last_event);
    for (const SceneRequestNode& request : tree.requests) {
        universe.scenes.add_request({.change = request.change,
                                     .value = request.value->load(),
                                     .below = request.below,
                                     .cause = request.cause,
                                     .covered_scene = request.covered_scene});
    }
    universe.captured = tree;
    universe.captured.unchecked = {};
    for (const auto& world_data : worlds) world_data->captured = true;
}

} // namespace reprise::detail
