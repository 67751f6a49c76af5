#include "save/soundness.hpp"

#include "core/fail.hpp"
#include "world/entities.hpp"
#include "world/scene_stack.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::detail {
namespace {

/// Far enough from the end of the range that no sum of ticks or ids wraps.
constexpr std::uint64_t max_counter = std::uint64_t{1} << 60;
constexpr std::size_t max_tables = 16384;

void expect(bool sound, std::string_view what) {
    if (!sound) fail("it is damaged: {}", what);
}

template <class List, class Key = std::identity>
bool rises(const List& list, Key key = {}) {
    return std::ranges::adjacent_find(list, [](const auto& a, const auto& b) { return !(a < b); }, key) == list.end();
}

void check_entities(const StateImage& image) {
    expect(image.generations.size() <= Entities::max_count, "it has too many entities");
    std::vector<bool> seen(image.generations.size());
    std::size_t claimed = 0, tables = 0;
    const auto claim = [&](std::uint32_t slot, bool living) {
        expect(slot < seen.size() && !seen[slot] && (image.generations[slot] % 2 == 1) == living,
               "an entity is listed in the wrong place");
        seen[slot] = true;
        ++claimed;
    };
    for (const std::uint32_t slot : image.free_slots) claim(slot, false);
    for (const SceneImage& scene : image.scenes) {
        for (const TableImage& table : scene.tables) {
            if (++tables > max_tables) fail("it has more than {} sets of components", max_tables);
            for (const Entity entity : table.entities) {
                claim(entity.index, true);
                expect(image.generations[entity.index] == entity.generation, "an entity has the wrong generation");
            }
            expect(rises(table.inactive_rows) &&
                       (table.inactive_rows.empty() || table.inactive_rows.back() < table.entities.size()),
                   "an inactive entity does not exist");
        }
    }
    expect(claimed == seen.size(), "an entity is missing");
}

void check_scene(const SceneImage& scene, EventId last_event, std::vector<EventId>& ids) {
    const auto is_scale = [](float scale) { return scale >= 0 && scale <= Pace::max_scale; };
    expect(scene.now < max_counter && is_scale(scene.pace.scale) && scene.pace.fraction >= 0 && scene.pace.fraction < 1,
           "a scene's clock makes no sense");
    expect(rises(scene.paused), "its paused rules are out of order");
    expect(rises(scene.events, [](const EventImage& event) { return std::pair{event.due, event.id}; }),
           "its pending events are out of order");
    for (const EventImage& event : scene.events) {
        expect(event.id > 0 && event.id <= last_event && !event.event.type.empty(), "a pending event makes no sense");
        expect(event.due < max_counter && event.due + static_cast<Tick>(Pace::max_scale) >= scene.now,
               "a pending event is due at an impossible time");
        ids.push_back(event.id);
    }
}

void check_input(const InputImage& input) {
    expect(std::isfinite(input.pointer.x) && std::isfinite(input.pointer.y), "the pointer is nowhere");
    for (const HeldAction& held : input.actions) {
        expect(held.player >= 0 && held.player < max_players && length(held.value) < 2, "a held action makes no sense");
    }
}

} // namespace

void check_image(const StateImage& image) {
    expect(image.tick < max_counter && image.last_event < max_counter, "its tick or its last event is impossible");
    expect(!image.scenes.empty() && image.scenes.size() <= SceneStack::max_depth + 1,
           "its stack of scenes is impossible");
    std::vector<EventId> ids;
    for (const SceneImage& scene : image.scenes) {
        expect(scene.scene.type.empty() == (&scene == &image.scenes.front()), "its stack of scenes is impossible");
        check_scene(scene, image.last_event, ids);
    }
    std::ranges::sort(ids);
    expect(rises(ids), "two pending events have the same id");
    check_entities(image);
    check_input(image.input);
    if (const auto& request = image.request) {
        expect(request->change <= SceneChange::reset_to &&
                   (request->change == SceneChange::pop || !request->value.type.empty()),
               "its change of scene makes no sense");
    }
}

} // namespace reprise::detail
