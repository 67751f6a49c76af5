#include "core/internal.hpp"
#include "world/snapshots.hpp"
#include "world/universe.hpp"

#include <algorithm>
#include <bit>

namespace reprise::detail {
namespace {

Shared<EventNode> node_of(const WorldData& world_data, events::Record& record, Tick due) {
    EventNode node{.id = record.id,
                   .cause = record.cause,
                   .due = due,
                   .ticket_due = world_data.universe.router.moves.ticket_due(record, due),
                   .to = record.to() ? std::optional{entity_at(record.to())} : std::nullopt,
                   .from = entity_at(record.from()),
                   .site = {record.source()}};
    const auto [type, value] = SceneQueue::event_of(record);
    node.event.store(*type, value);
    return Shared{std::move(node)};
}

/// Updates a state tree. What the tree lacks counts as dirty. A node is replaced only if its bytes have changed,
/// so that snapshots go on sharing it, and its hash stays.
class TreeUpdater {
public:
    /// If the tree is the universe's own, dirty flags and logs then count from this capture.
    TreeUpdater(Universe& universe, StateTree& tree, CaptureMode mode, const TypeInfo* left_out = nullptr)
        : universe_(universe), tree_(tree), mode_(mode), left_out_(left_out), is_own_(&tree == &universe.captured) {}

    void capture() {
        require_between_ticks(universe_);
        universe_.router.moves.follow();
        tree_.tick = universe_.tick;
        tree_.last_event = universe_.router.bus.last_id;
        tree_.run_seed = universe_.run_seed;
        tree_.seed = universe_.seed;
        tree_.save_store = universe_.save_store;
        tree_.random = universe_.random;
        universe_.input.capture(tree_.input);
        capture_slots();
        tree_.scenes.resize(universe_.scenes.all().size());
        auto scene = tree_.scenes.begin();
        for (const auto& world_data : universe_.scenes.all()) capture_scene(*world_data, *scene++);
        tree_.requests.clear();
        for (const SceneRequest& request : universe_.scenes.requests()) {
            tree_.requests.push_back({request.change, {}, request.below, request.cause, request.covered_scene});
            if (request.value) tree_.requests.back().value.edit().store(request.value.type(), request.value.get());
        }
    }

private:
    void capture_slots() {
        Entities& entities = universe_.entities;
        const auto page_changed = [&](std::size_t page) { return entities.page_changed(page); };
        const auto generation = [&](std::size_t i) { return entities.slots()[i].generation; };
        capture_numbers(tree_.generations, entities.slots().size(), page_changed, generation);

        const std::vector<std::uint32_t>& free = entities.free_list();
        const std::size_t first = std::min(entities.first_free_changed(), size_of(tree_.free_slots));
        const bool same = first == free.size() && first == size_of(tree_.free_slots);
        const auto after_first = [&](std::size_t page) { return !same && page >= first / Entities::page_slots; };
        capture_numbers(tree_.free_slots, free.size(), after_first, [&](std::size_t i) { return free[i]; });
        if (is_own_) entities.note_capture();
    }

    static void capture_numbers(NumberPages& pages, std::size_t size, const auto& changed, const auto& number) {
        constexpr std::size_t page_size = Entities::page_slots;
        const std::size_t had = pages->size(), count = (size + page_size - 1) / page_size;
        if (had != count) pages.edit().resize(count);
        for (std::size_t page = 0; page < count; ++page) {
            if (page < had && !changed(page)) continue;
            std::vector<std::uint32_t>& numbers = pages.edit()[page].overwrite();
            numbers.resize(std::min(page_size, size - page * page_size));
            for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = number(page * page_size + i);
        }
    }

    void capture_scene(WorldData& world_data, SceneNode& node) {
        const bool known = is_own_ && world_data.captured;
        if (!known) node = {};
        node.lets_below = world_data.lets_below;
        node.clock = world_data.clock;
        node.clock_state = world_data.clock_state;
        node.now = world_data.queue.now();
        node.paused = world_data.paused;
        if (world_data.scene) capture_state(world_data.scene, node.scene);
        node.state.resize(world_data.state.size());
        for (std::size_t i = 0; i < world_data.state.size(); ++i) {
            if (&world_data.state[i].type() != left_out_) {
                capture_state(world_data.state[i], node.state[i]);
            } else {
                // After a load the node may be of any type. An empty one counts as dirty in the next full capture.
                node.state[i] = {};
            }
        }
        for (std::size_t i = 0; i < world_data.tables().size(); ++i) {
            if (i == node.tables->size()) add_table(*world_data.tables()[i], node.tables.edit().emplace_back().edit());
            capture_table(*world_data.tables()[i], node, i);
        }
        capture_events(world_data, node.events, known);
        if (!is_own_) return;
        world_data.queue.begin_log();
        world_data.captured = true;
    }

    void capture_state(const AnyValue& state, Shared<ValueNode>& node) {
        const TypeInfo& type = state.type();
        const DirtyFlags flags{state.get()};
        const bool known = node->type.info.value == &type;
        if (known && !flags.dirty() && !type.untracked) return;
        const auto overwrite = [&]() -> Encoded& {
            ValueNode& value = node.overwrite();
            value.type.set(&type);
            return value.data;
        };
        update(known ? &node->data : nullptr, type, state.get(), 1, overwrite);
        if (is_own_) flags.note_capture();
    }

    static void add_table(const Table& table, TableNode& node) {
        for (const TypeInfo* type : table.types()) node.types.edit().emplace_back().set(type);
    }

    void capture_table(const Table& table, SceneNode& scene, std::size_t index) {
        const auto node = [&]() -> const TableNode& { return *(*scene.tables)[index]; };
        const auto edit = [&]() -> TableNode& { return scene.tables.edit()[index].edit(); };
        const auto capture = [&](std::size_t page) {
            capture_page(
                table, page, [&]() -> const PageNode& { return *node().pages[page]; },
                [&]() -> PageNode& { return edit().pages[page].edit(); });
        };
        if (node().pages.size() > table.page_count()) edit().pages.resize(table.page_count());
        const std::size_t had = node().pages.size();
        if (table.untracked()) {
            for (std::size_t page = 0; page < had; ++page) capture(page);
        } else {
            table.each_dirty_page(false, [&](std::size_t page) {
                if (page < had) capture(page);
            });
        }
        for (std::size_t page = had; page < table.page_count(); ++page) {
            PageNode added;
            capture_page(table, page, [&]() -> const PageNode& { return added; }, [&]() -> PageNode& { return added; });
            edit().pages.emplace_back(std::move(added));
        }
    }

    void capture_page(const Table& table, std::size_t page, FunctionRef<const PageNode&()> node,
                      FunctionRef<PageNode&()> edit) {
        const std::size_t first = page * Table::page_rows, count = std::min(table.size() - first, Table::page_rows);
        const bool is_new = node().rows->entities.empty();
        const bool rows_changed = is_new || table.flags(0, page).dirty();
        if (is_new) edit().columns.resize(table.types().size());
        if (rows_changed) {
            RowsNode& rows = edit().rows.overwrite();
            rows.entities.assign(&table.entity(first), &table.entity(first) + count);
            rows.inactive_rows.clear();
            const bool* absent = &table.absent(first);
            for (std::size_t row = 0; row < count && table.absent_count() != 0; ++row) {
                if (absent[row]) rows.inactive_rows.push_back(static_cast<std::uint8_t>(row));
            }
        }
        for (std::size_t i = 0; i < table.types().size(); ++i) {
            const TypeInfo& type = *table.types()[i];
            const DirtyFlags flags = table.flags(type.index, page);
            if (!rows_changed && !flags.dirty() && !type.untracked) continue;
            update(&*node().columns[i], type, table.cell(type, first), count,
                   [&]() -> Encoded& { return edit().columns[i].overwrite(); });
            if (is_own_) flags.note_capture();
        }
        if (is_own_) table.flags(0, page).note_capture();
    }

    /// Encodes values, and puts them in `target()` unless they are as `old` has them.
    void update(const Encoded* old, const TypeInfo& type, const void* values, std::size_t count,
                FunctionRef<Encoded&()> target) {
        // A snapshot leaves no node to reuse, so what is large goes straight to new memory, in sizes that recur.
        const std::size_t expected = old ? old->bytes.size() : 0, step = std::bit_floor(expected) / 8;
        const bool straight = mode_ == CaptureMode::kept && expected >= 4096;
        Encoded fresh;
        if (straight) fresh.bytes.reserve(events::round_up(expected, step));
        Encoded& now = straight ? fresh : universe_.scratch;
        now.clear();
        encode(type, values, count, now);
        if (old && now.bytes == old->bytes) return;
        if (straight && now.bytes.capacity() < now.bytes.size() + 2 * step) {
            target() = std::move(fresh);
        } else {
            target() = now;
        }
    }

    Universe& universe_;
    StateTree& tree_;
    CaptureMode mode_;
    const TypeInfo* left_out_;
    bool is_own_;
};

} // namespace

void require_between_ticks(const Universe& universe) {
    if (universe.in_tick() || universe.entities.rows_locked()) {
        fail("the whole state can be taken or put back only between ticks");
    }
}

void capture_events(WorldData& world_data, SharedMap<EventNode>& events, bool by_log) {
    // A pending event never changes, so one with the same id and tick is the same.
    const auto known = [&](EventId id, Tick due) {
        const Shared<EventNode>* event = events.find(id);
        return event && (*event)->due == due ? event : nullptr;
    };
    events::Wheel& wheel = world_data.queue.wheel();
    const std::vector<Ticket>* log = by_log ? world_data.queue.log() : nullptr;
    if (!log) {
        SharedMap<EventNode> all;
        wheel.each([&](events::Record& record, Tick due) {
            const Shared<EventNode>* event = known(record.id, due);
            all.set(record.id, event ? *event : node_of(world_data, record, due));
        });
        events = std::move(all);
        return;
    }
    const auto add = [&](events::Record& record, Tick due) {
        if (!known(record.id, due)) events.set(record.id, node_of(world_data, record, due));
    };
    for (const Ticket ticket : *log) {
        if (events::Record* record = wheel.record_of(ticket.id(), ticket.due())) {
            add(*record, ticket.due());
        } else if (known(ticket.id(), ticket.due())) {
            events.erase(ticket.id());
        }
    }
    wheel.each_due(add);
}

const StateTree& capture(Universe& universe, CaptureMode mode) {
    TreeUpdater{universe, universe.captured, mode}.capture();
    return universe.captured;
}

StateTree capture_full(Universe& universe) {
    StateTree tree;
    TreeUpdater{universe, tree, CaptureMode::kept}.capture();
    return tree;
}

std::uint64_t hash_without(Universe& universe, const TypeInfo& left_out) {
    TreeUpdater{universe, universe.captured, CaptureMode::read, &left_out}.capture();
    return hash_of(universe.captured, universe.scratch.bytes);
}

} // namespace reprise::detail
