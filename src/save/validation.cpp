#include "save/validation.hpp"

#include "core/internal.hpp"
#include "save/file_kind.hpp"
#include "world/internal.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::detail {
namespace {

/// Far enough from the end of the range that no sum of ticks or ids wraps.
constexpr std::uint64_t max_counter = std::uint64_t{1} << 60;
constexpr std::size_t max_tables = 16384, max_columns = 256;

void expect(bool valid, std::string_view what) {
    if (!valid) fail("it is damaged: {}", what);
}

template <class List, class Key = std::identity>
bool is_strictly_increasing(const List& list, Key key = {}) {
    return std::ranges::adjacent_find(list, [](const auto& a, const auto& b) { return !(a < b); }, key) == list.end();
}

void check_columns(const TableNode& table) {
    if (table.types->size() > max_columns) fail("it has an entity with more than {} components", max_columns);
}

void validate_node(const TableNode& table) {
    check_columns(table);
    for (const Shared<PageNode>& page : table.pages) {
        const std::size_t rows = page->rows->entities.size();
        expect(rows == Table::page_rows || (&page == &table.pages.back() && rows > 0 && rows < Table::page_rows),
               "a page of entities has the wrong size");
        expect(page->columns.size() == table.types->size(), "a page of entities has the wrong columns");
    }
}

void validate_node(const RowsNode& rows) {
    expect(is_strictly_increasing(rows.inactive_rows) &&
               (rows.inactive_rows.empty() || rows.inactive_rows.back() < rows.entities.size()),
           "an inactive entity does not exist");
}

void validate_node(const NumberPages::SharedType& pages) {
    constexpr std::size_t full = Entities::page_slots;
    expect(pages.size() <= Entities::max_count / full, "it has too many entities");
    for (const auto& page : pages) {
        expect(page->size() == full || (&page == &pages.back() && !page->empty() && page->size() < full),
               "a page of entities has the wrong size");
    }
}

using EventBranch = SharedMap<EventNode>::Node;
constexpr std::string_view bad_tree = "its pending events are out of order";

int height_of(const EventBranch& node) { return node.branches.empty() ? 0 : 1 + height_of(*node.branches[0].node); }

void validate_node(const EventBranch& node) {
    const auto in_order = [](const auto& entries) {
        return is_strictly_increasing(entries, [](const auto& entry) { return entry.digit; }) &&
               (entries.empty() || entries.back().digit < 1 << SharedMap<EventNode>::digit_bits);
    };
    expect(in_order(node.branches) && in_order(node.leaves) && (node.branches.empty() || node.leaves.empty()),
           bad_tree);
    for (const auto& branch : node.branches) {
        expect(!branch.node->empty() && height_of(*branch.node) + 1 == height_of(node), bad_tree);
    }
}

void validate_node(const StateTree& tree) {
    expect(!tree.scenes.empty() && tree.scenes.size() <= SceneStack::max_depth + 1,
           "its stack of scenes is impossible");
    for (const SceneNode& scene : tree.scenes) {
        expect(scene.scene->type.name.empty() == (&scene == &tree.scenes.front()), "its stack of scenes is impossible");
        const SharedMap<EventNode>& events = scene.events;
        expect(events.height == height_of(*events.root) && events.height <= SharedMap<EventNode>::max_height, bad_tree);
    }
}

void check_entities(const StateTree& tree) {
    std::size_t listed = size_of(tree.free_slots);
    for (const SceneNode& scene : tree.scenes) {
        for (const Shared<TableNode>& table : *scene.tables) listed += table->size();
    }
    expect(listed == size_of(tree.generations), "an entity is missing");

    const auto generation_of = [&](std::uint32_t slot) {
        return (*(*tree.generations)[slot / Entities::page_slots])[slot % Entities::page_slots];
    };
    std::vector<bool> seen(listed);
    const auto claim = [&](std::uint32_t slot, bool living) {
        expect(slot < seen.size() && !seen[slot] && (generation_of(slot) % 2 == 1) == living,
               "an entity is listed in the wrong place");
        seen[slot] = true;
    };
    for (const auto& page : *tree.free_slots) {
        for (const std::uint32_t slot : *page) claim(slot, false);
    }
    for (const SceneNode& scene : tree.scenes) {
        for (const Shared<TableNode>& table : *scene.tables) {
            for (const Shared<PageNode>& page : table->pages) {
                for (const Entity entity : page->rows->entities) {
                    claim(entity.index, true);
                    expect(generation_of(entity.index) == entity.generation, "an entity has the wrong generation");
                }
            }
        }
    }
}

void check_scene(const SceneNode& scene, EventId last_event, std::vector<EventId>& ids) {
    const auto is_scale = [](float scale) { return scale >= 0 && scale <= ClockState::max_scale; };
    expect(scene.now < max_counter && is_scale(scene.clock_state.scale) && scene.clock_state.fraction >= 0 &&
               scene.clock_state.fraction < 1,
           "a scene's clock makes no sense");
    expect(is_strictly_increasing(scene.paused), "its paused rules are out of order");
    scene.events.each([&](EventId id, const Shared<EventNode>& event) {
        expect(event->id == id && id > 0 && id <= last_event && !event->event.type.name.empty(),
               "a pending event makes no sense");
        expect(event->due < max_counter + INT64_MAX &&
                   event->due + static_cast<Tick>(ClockState::max_scale) >= scene.now,
               "a pending event is due at an impossible time");
        ids.push_back(id);
    });
}

void check_input(const InputNode& input) {
    const auto is_finite = [](Vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); };
    expect(is_finite(input.pointer), "the pointer is nowhere");
    for (const PlayerNode& node : input.players) {
        expect(node.player >= 0 && node.player < max_players && is_finite(node.pointer.value_or(Vec2{})) &&
                   std::max(node.device, node.gamepad_family) <= InputDevice::nintendo,
               "a player's input makes no sense");
    }
    for (const TouchPoint& touch : input.touches) {
        expect(touch.finger >= 0 && touch.finger < max_fingers && is_finite(touch.position) && is_finite(touch.start) &&
                   std::ranges::count(input.touches, touch.finger, &TouchPoint::finger) == 1,
               "a finger makes no sense");
    }
    for (const HeldAction& held : input.actions) {
        expect(held.player >= 0 && held.player < max_players && length(held.value) < 2, "a held action makes no sense");
    }
}

} // namespace

void validate_nodes(const SaveContents& contents) {
    validate_node(contents.world);
    std::set<const SharedValue*> seen;
    each_shared(type_of<SaveContents>(), &contents, [&](const SharedPart& part, auto) {
        if (!seen.insert(&part.node()).second) return false;
        if (const auto* table = part.get_if<TableNode>()) validate_node(*table);
        if (const auto* rows = part.get_if<RowsNode>()) validate_node(*rows);
        if (const auto* pages = part.get_if<NumberPages::SharedType>()) validate_node(*pages);
        if (const auto* node = part.get_if<EventBranch>()) validate_node(*node);
        if (const auto* tree = part.get_if<StateTree>()) validate_node(*tree);
        return true;
    });
    for (const auto& [name, list] : contents.checkpoints)
        expect(list.first < max_counter, "its checkpoints make no sense");
}

void validate_size(const StateTree& tree) {
    std::size_t size = 0, tables = 0;
    for (const SceneNode& scene : tree.scenes) {
        size += scene.scene->data.bytes.size();
        for (const Shared<ValueNode>& state : scene.state) size += state->data.bytes.size();
        scene.events.each([&](EventId, const Shared<EventNode>& event) { size += event->event.data.bytes.size(); });
        tables += scene.tables->size();
        if (tables > max_tables) fail("it has more than {} sets of components", max_tables);
        for (const Shared<TableNode>& table : *scene.tables) {
            check_columns(*table);
            for (const Shared<PageNode>& page : table->pages) {
                for (const Shared<Encoded>& column : page->columns) size += column->bytes.size();
            }
        }
    }
    if (size > max_stored_file_size)
        fail("its world takes {} MB; the limit is {}", size >> 20, max_stored_file_size >> 20);
}

void validate_tree(const StateTree& tree) {
    expect(tree.tick < max_counter && tree.last_event < max_counter, "its tick or its last event is impossible");
    std::vector<EventId> ids;
    for (const SceneNode& scene : tree.scenes) check_scene(scene, tree.last_event, ids);
    std::ranges::sort(ids);
    expect(is_strictly_increasing(ids), "two pending events have the same id");
    check_entities(tree);
    validate_size(tree);
    check_input(tree.input);
    expect(tree.requests.size() <= SceneStack::max_depth, "its change of scene makes no sense");
    for (const SceneRequestNode& request : tree.requests) {
        expect(request.change <= SceneChange::reset_to &&
                   (request.change == SceneChange::pop || !request.value->type.name.empty()),
               "its change of scene makes no sense");
    }
}

} // namespace reprise::detail
