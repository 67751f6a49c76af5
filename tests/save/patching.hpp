#pragma once

#include "core/strings.hpp"
#include "save/counting_game.hpp"
#include "save/requests.hpp"
#include "save/save_file.hpp"
#include "sim/internal.hpp"

#include <reprise/core/json.hpp>

// Two builds of a game in one program. The earlier one's types are in a namespace `was`, and the later one's in `now`.
namespace reprise::test::patching {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Play {};
struct Menu {};

inline Rulebook rules_with(FunctionRef<void(Rulebook&)> add = [](Rulebook&) {}) {
    Rulebook book;
    book.first_scene<Play>().scene<Play>();
    book.scene<Menu>();
    add(book);
    return book;
}

/// The save of a game, in which `was` is spelt `now`.
inline detail::Bytes save_of(Simulation& sim, FunctionRef<void(detail::SaveContents&)> change = [](auto&) {}) {
    detail::SaveFile save = detail::make_save(detail::universe_of(sim), detail::tree_of(sim));
    change(save.contents);
    std::string plain{detail::text_of(detail::serialize_content(save))};
    for (auto at = plain.find("was::"); at != std::string::npos; at = plain.find("was::", at))
        plain.replace(at, 3, "now");
    return detail::pack_content(detail::bytes_of(plain));
}

/// Loads a save as a slot from the player's folder. Returns the losses, or "failed: " and the reason.
inline std::vector<std::string> load_slot(Simulation& sim, const detail::Bytes& save) {
    std::vector<std::string> result{"no answer"};
    const Observation loaded =
        sim.observe<GameLoaded>([&](const World&, const GameLoaded& event) { result = event.losses; });
    const Observation failed =
        sim.observe<LoadFailed>([&](const World&, const LoadFailed& event) { result = {"failed: " + event.reason}; });
    if (!detail::has_started(sim)) sim.start();
    sim.next_input().slot_files.push_back({"slot", std::string{detail::text_of(save)}});
    sim.step(2);
    return result;
}

template <class Component>
std::string json_of_all(Simulation& sim) {
    std::string json;
    sim.world().each([&](const Component& component) { json += to_json(component); });
    return json;
}

} // namespace reprise::test::patching
