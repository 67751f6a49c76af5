#include "save/soundness.hpp"

#include "core/fail.hpp"
#include "save/file_kind.hpp"
#include "world/entities.hpp"
#include "world/scene_stack.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::detail {
namespace {

/// Far enough from the end of the range that no sum of ticks or ids wraps.
constexpr std::uint64_t max_counter = std::uint64_t{1} << 60;
constexpr std::size_t max_tables = 16384, max_columns = 256;

void expect(bool sound, std::string_view what) {
    if (!sound) fail("it is damaged: {}", what);
}

template <class List, class Key = std::identity>
bool rises(const List& list, Key key = {}) {
    return std::ranges::adjacent_find(list, [](const auto& a, const auto& b) { return !(a < b); }, key) == list.end();
}

void check_columns(const TableImage& table) {
    if (table.types->size() > max_columns) fail("it has an entity with more than {} components", max_columns);
}

void check_shape(const TableImage& table) {
    check_columns(table);
    for (const Shared<PageImage>& page : table.pages) {
        const std::size_t rows = page->rows->entities.size();
        expect(rows == Table::page_rows || (&page == &table.pages.back() && rows > 0 && rows < Table::page_rows),
               "a page of entities has the wrong size");
        expect(page->columns.size() == table.types->size(), "a page of entities has the wrong columns");
    }
}

void check_shape(const RowsImage& rows) {
    expect(rises(rows.inactive_rows) &&
               (rows.inactive_rows.empty() || rows.inactive_rows.back() < rows.entities.size()),
           "an inactive entity does not exist");
}

void check_shape(const NumberPages::SharedType& pages) {
    constexpr std::size_t full = Entities::page_slots;
    expect(pages.size() <= Entities::max_count / full, "it has too many entities");
    for (const auto& page : pages) {
        expect(page->size() == full || (&page == &pages.back() && !page->empty() && page->size() < full),
               "a page of entities has the wrong size");
    }
}

using EventNode = SharedMap<EventImage>::Node;
constexpr std::string_view bad_tree = "its pending events are out of order";

int height_of(const EventNode& node) { return node.branches.empty() ? 0 : 1 + height_of(*node.branches[0].node); }

void check_shape(const EventNode& node) {
    const auto in_order = [](const auto& entries) {
        return rises(entries, [](const auto& entry) { return entry.digit; }) &&
               (entries.empty() || entries.back().digit < 1 << SharedMap<EventImage>::digit_bits);
    };
    expect(in_order(node.branches) && in_order(node.leaves) && (node.branches.empty() || node.leaves.empty()),
           bad_tree);
    for (const auto& branch : node.branches) {
        expect(!branch.node->empty() && height_of(*branch.node) + 1 == height_of(node), bad_tree);
    }
}

void check_shape(const StateImage& image) {
    expect(!image.scenes.empty() && image.scenes.size() <= SceneStack::max_depth + 1,
           "its stack of scenes is impossible");
    for (const SceneImage& scene : image.scenes) {
        expect(scene.scene->type.name.empty() == (&scene == &image.scenes.front()),
               "its stack of scenes is impossible");
        const SharedMap<EventImage>& events = scene.events;
        expect(events.height == height_of(*events.root) && events.height <= SharedMap<EventImage>::max_height,
               bad_tree);
    }
}

void check_entities(const StateImage& image) {
    std::size_t listed = size_of(image.free_slots);
    for (const SceneImage& scene : image.scenes) {
        for (const Shared<TableImage>& table : *scene.tables) listed += table->size();
    }
    expect(listed == size_of(image.generations), "an entity is missing");

    const auto generation_of = [&](std::uint32_t slot) {
        return (*(*image.generations)[slot / Entities::page_slots])[slot % Entities::page_slots];
    };
    std::vector<bool> seen(listed);
    const auto claim = [&](std::uint32_t slot, bool living) {
        expect(slot < seen.size() && !seen[slot] && (generation_of(slot) % 2 == 1) == living,
               "an entity is listed in the wrong place");
        seen[slot] = true;
    };
    for (const auto& page : *image.free_slots) {
        for (const std::uint32_t slot : *page) claim(slot, false);
    }
    for (const SceneImage& scene : image.scenes) {
        for (const Shared<TableImage>& table : *scene.tables) {
            for (const Shared<PageImage>& page : table->pages) {
                for (const Entity entity : page->rows->entities) {
                    claim(entity.index, true);
                    expect(generation_of(entity.index) == entity.generation, "an entity has the wrong generation");
                }
            }
        }
    }
}

void check_scene(const SceneImage& scene, EventId last_event, std::vector<EventId>& ids) {
    const auto is_scale = [](float scale) { return scale >= 0 && scale <= Pace::max_scale; };
    expect(scene.now < max_counter && is_scale(scene.pace.scale) && scene.pace.fraction >= 0 && scene.pace.fraction < 1,
           "a scene's clock makes no sense");
    expect(rises(scene.paused), "its paused rules are out of order");
    scene.events.each([&](EventId id, const Shared<EventImage>& event) {
        expect(event->id == id && id > 0 && id <= last_event && !event->event.type.name.empty(),
               "a pending event makes no sense");
        expect(event->due < max_counter + INT64_MAX && event->due + static_cast<Tick>(Pace::max_scale) >= scene.now,
               "a pending event is due at an impossible time");
        ids.push_back(id);
    });
}

void check_input(const InputImage& input) {
    expect(std::isfinite(input.pointer.x) && std::isfinite(input.pointer.y), "the pointer is nowhere");
    for (const HeldAction& held : input.actions) {
        expect(held.player >= 0 && held.player < max_players && length(held.value) < 2, "a held action makes no sense");
    }
}

} // namespace

void check_shapes(const SaveContents& contents) {
    check_shape(contents.world);
    std::set<const SharedValue*> seen;
    each_shared(type_of<SaveContents>(), &contents, [&](const SharedPart& part, auto) {
        if (!seen.insert(&part.node()).second) return false;
        if (const auto* table = part.get_if<TableImage>()) check_shape(*table);
        if (const auto* rows = part.get_if<RowsImage>()) check_shape(*rows);
        if (const auto* pages = part.get_if<NumberPages::SharedType>()) check_shape(*pages);
        if (const auto* node = part.get_if<EventNode>()) check_shape(*node);
        if (const auto* image = part.get_if<StateImage>()) check_shape(*image);
        return true;
    });
    for (const auto& [name, list] : contents.checkpoints)
        expect(list.first < max_counter, "its checkpoints make no sense");
}

void check_size(const StateImage& image) {
    std::size_t size = 0, tables = 0;
    for (const SceneImage& scene : image.scenes) {
        size += scene.scene->data.bytes.size();
        for (const Shared<ValueImage>& state : scene.state) size += state->data.bytes.size();
        scene.events.each([&](EventId, const Shared<EventImage>& event) { size += event->event.data.bytes.size(); });
        tables += scene.tables->size();
        if (tables > max_tables) fail("it has more than {} sets of components", max_tables);
        for (const Shared<TableImage>& table : *scene.tables) {
            check_columns(*table);
            for (const Shared<PageImage>& page : table->pages) {
                for (const Shared<Encoded>& column : page->columns) size += column->bytes.size();
            }
        }
    }
    if (size > max_stored_file_size)
        fail("its world takes {} MB; the limit is {}", size >> 20, max_stored_file_size >> 20);
}

void check_image(const StateImage& image) {
    expect(image.tick < max_counter && image.last_event < max_counter, "its tick or its last event is impossible");
    std::vector<EventId> ids;
    for (const SceneImage& scene : image.scenes) check_scene(scene, image.last_event, ids);
    std::ranges::sort(ids);
    expect(rises(ids), "two pending events have the same id");
    check_entities(image);
    check_size(image);
    check_input(image.input);
    expect(image.requests.size() <= SceneStack::max_depth, "its change of scene makes no sense");
    for (const SceneRequestImage& request : image.requests) {
        expect(request.change <= SceneChange::reset_to &&
                   (request.change == SceneChange::pop || !request.value->type.name.empty()),
               "its change of scene makes no sense");
    }
}

} // namespace reprise::detail
