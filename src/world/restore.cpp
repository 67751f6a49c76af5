#include "world/snapshots.hpp"
#include "world/universe.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

/// Whether values that the last image has as the wanted one does must be decoded all the same.
bool is_stale(const TypeInfo& type, Marks marks) {
    return marks.dirty() || type.untracked || (type.has_cache && marks.written());
}

void overwrite(const TypeInfo& type, void* first, std::size_t count, const Encoded& encoded) {
    for (std::size_t i = 0; i < count && type.has_cache; ++i) {
        destroy(type, advanced(first, i * type.size));
        type.construct(advanced(first, i * type.size));
    }
    Unread unread{encoded};
    decode(type, first, count, unread);
}

void restore_state(const AnyValue& state, const Shared<ValueImage>& last, const Shared<ValueImage>& wanted) {
    const Marks marks{state.get()};
    if (!last.is(wanted) || is_stale(state.type(), marks)) overwrite(state.type(), state.get(), 1, wanted->data);
    marks.note_restore();
}

void restore_declared_state(const Scope& scope, const SceneImage& last, const SceneImage& wanted) {
    const Shared<ValueImage> none;
    for (std::size_t i = 0; i < scope.state.size(); ++i) {
        const TypeInfo& type = scope.state[i].type();
        const auto is_of_type = [&](const Shared<ValueImage>& value) { return value->type.info.value == &type; };
        if (const auto saved = std::ranges::find_if(wanted.state, is_of_type); saved != wanted.state.end()) {
            restore_state(scope.state[i], i < last.state.size() ? last.state[i] : none, *saved);
        } else {
            Shared<ValueImage> first;
            first.edit().store(type, first_value_of(*scope.rules.state[i]).get());
            restore_state(scope.state[i], none, first);
        }
    }
}

void restore_rows(Table& table, std::size_t first, const RowsImage& rows) {
    auto inactive = rows.inactive_rows.begin();
    for (std::size_t i = 0; i < rows.entities.size(); ++i) {
        table.set_entity(first + i, rows.entities[i]);
        table.scope().universe.entities.set_spot(rows.entities[i], table.spot_of(first + i));
        const bool absent = inactive != rows.inactive_rows.end() && *inactive == i;
        if (absent) ++inactive;
        table.set_absent(first + i, absent);
    }
}

void restore_page(Table& table, std::size_t page, const PageImage& last, const PageImage& wanted) {
    const std::size_t first = page * Table::page_rows;
    const Marks row_marks = table.marks(0, page);
    const bool rows_changed = row_marks.dirty() || !last.rows.is(wanted.rows);
    if (rows_changed) restore_rows(table, first, *wanted.rows);
    for (std::size_t i = 0; i < table.types().size(); ++i) {
        const TypeInfo& type = *table.types()[i];
        const Marks marks = table.marks(type.index, page);
        if (rows_changed || !last.columns[i].is(wanted.columns[i]) || is_stale(type, marks) ||
            is_stale(type, row_marks)) {
            overwrite(type, table.cell(type, first), wanted.rows->entities.size(), *wanted.columns[i]);
        }
        marks.note_restore();
    }
    row_marks.note_restore();
}

void restore_table(Table& table, const TableImage& last, const TableImage& wanted) {
    table.resize(wanted.size());
    const Shared<PageImage> none;
    const auto last_page = [&](std::size_t page) -> auto& {
        return page < last.pages.size() ? last.pages[page] : none;
    };
    const auto restore = [&](std::size_t page) { restore_page(table, page, *last_page(page), *wanted.pages[page]); };
    for (std::size_t page = 0; page < wanted.pages.size() && (&last != &wanted || table.untracked()); ++page) {
        if (!last_page(page).is(wanted.pages[page]) || table.untracked()) restore(page);
    }
    table.each_marked_page(true, restore);
}

void restore_tables(Scope& scope, const SceneImage& last, const SceneImage& wanted) {
    const auto info = [](const NamedType& type) { return type.info.value; };
    const std::vector<Shared<TableImage>>& tables = *wanted.tables;
    std::size_t kept = 0;
    while (kept < std::min(tables.size(), scope.tables().size()) &&
           std::ranges::equal(*tables[kept]->types, scope.tables()[kept]->types(), {}, info)) {
        ++kept;
    }
    scope.keep_tables(kept);
    const TableImage none;
    for (std::size_t i = 0; i < tables.size(); ++i) {
        if (i >= kept) {
            std::vector<const TypeInfo*> types(tables[i]->types->size());
            std::ranges::transform(*tables[i]->types, types.begin(), info);
            scope.add_table(types);
        }
        restore_table(*scope.tables()[i], i < std::min(kept, last.tables->size()) ? *(*last.tables)[i] : none,
                      *tables[i]);
    }
}

void restore_slots(Entities& entities, const StateImage& last, const StateImage& wanted) {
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
void drop_unwanted_events(Scope& scope, SceneImage& last, const SceneImage& wanted) {
    // An event that stayed where it is would keep its cache.
    if (scope.queue.log() && !scope.queue.may_hold_caches()) {
        capture_events(scope, last.events, true);
    } else {
        scope.queue.clear(wanted.now);
        last.events = {};
    }
    last.events.each_not_in(wanted.events, [&](EventId id, const Shared<EventImage>& event) {
        [[maybe_unused]] const bool was_pending = scope.queue.cancel({id, event->due});
        assert(was_pending);
    });
}

void add_wanted_events(Scope& scope, const SceneImage& last, const SceneImage& wanted) {
    // A fast clock may have run past events that are not delivered yet.
    const Tick overrun = std::min(wanted.now, static_cast<Tick>(Pace::max_scale));
    scope.queue.wheel().set_clock(wanted.now, wanted.now - overrun);
    std::vector<SceneQueue::Loose> loose;
    wanted.events.each_not_in(last.events, [&](EventId id, const Shared<EventImage>& event) {
        const events::Route route = route_of(event->to, event->from);
        loose.push_back({{id, event->cause, event->due, route.to, route.from},
                         event->ticket_due,
                         event->site.source,
                         event->event.load()});
    });
    scope.queue.insert(std::move(loose));
    scope.queue.begin_log();
}

} // namespace

void restore(Universe& universe, const StateImage& image) {
    require_rest(universe);
    assert(&image != &universe.captured);
    // Until it is done the universe has no last image, so that after a throw nothing is taken for unchanged.
    StateImage last = std::exchange(universe.captured, {});
    std::size_t kept = 0;
    for (bool same = true; const auto& scope : universe.scenes.all()) {
        same = std::exchange(scope->captured, false) && same && kept < image.scenes.size() &&
               scope->rules.scene == image.scenes[kept].scene->type.info.value;
        if (same) ++kept;
    }
    universe.scenes.keep(kept);
    last.scenes.resize(kept);
    last.scenes.resize(image.scenes.size());
    for (std::size_t i = kept; i < image.scenes.size(); ++i) {
        const TypeInfo* type = image.scenes[i].scene->type.info.value;
        universe.scenes.add(type ? AnyValue{*type} : AnyValue{}, {});
    }

    universe.tick = image.tick;
    universe.run_seed = image.run_seed;
    universe.seed = image.seed;
    universe.vault = image.vault;
    universe.random = image.random;
    universe.input.restore(image.input);
    restore_slots(universe.entities, last, image);
    const auto scopes = universe.scenes.all();
    // An event may be due in another scene than it was, so all go before any comes.
    for (std::size_t i = 0; i < scopes.size(); ++i) drop_unwanted_events(*scopes[i], last.scenes[i], image.scenes[i]);
    for (std::size_t i = 0; i < scopes.size(); ++i) {
        Scope& scope = *scopes[i];
        const SceneImage& scene = image.scenes[i];
        scope.lets_below = scene.lets_below;
        scope.clock = scene.clock;
        scope.pace = scene.pace;
        scope.paused = scene.paused;
        if (scope.scene) restore_state(scope.scene, last.scenes[i].scene, scene.scene);
        restore_declared_state(scope, last.scenes[i], scene);
        restore_tables(scope, last.scenes[i], scene);
        add_wanted_events(scope, last.scenes[i], scene);
    }
    universe.scenes.update_allowed();
    universe.router.update_paused();
    universe.router.bus.rewind(image.last_event);
    for (const SceneRequestImage& request : image.requests) {
        universe.scenes.add_request({request.change, request.value->load(), request.below, request.cause});
    }
    universe.captured = image;
    universe.captured.unchecked = {};
    for (const auto& scope : scopes) scope->captured = true;
}

} // namespace reprise::detail
