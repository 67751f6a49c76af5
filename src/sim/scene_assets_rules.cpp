#include "sim/scene_assets_rules.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/components/scene_assets.hpp>
#include <reprise/world/rules.hpp>

#include <utility>

namespace reprise::detail {
namespace {

void load_scene_assets(World& world) {
    if (const auto* wanted = std::as_const(world).try_get<SceneAssets>()) world.assets().load(wanted->folder);
}

void release_scene_assets(World& world) {
    const auto* own = std::as_const(world).try_get<SceneAssets>();
    if (!own) return;
    world.assets().release(own->folder);
    // Loading takes a release back, so what the scenes below share with this one stays.
    for (World* scene = world.below(); scene; scene = scene->below()) load_scene_assets(*scene);
}

} // namespace

void add_scene_assets_rules(Rulebook& book) {
    book.everywhere().on_enter(&load_scene_assets).on_leave(&release_scene_assets);
}

} // namespace reprise::detail
