#include "grid/internal.hpp"
#include "level/internal.hpp"
#include "physics/internal.hpp"
#include "save/internal.hpp"
#include "sim/simulation_state.hpp"
#include "sim/sound_state.hpp"
#include "sprite/internal.hpp"
#include "ui/internal.hpp"
#include "world/internal.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/components/light.hpp>
#include <reprise/components/scene_assets.hpp>
#include <reprise/components/sprite.hpp>
#include <reprise/components/text.hpp>
#include <reprise/grid/walking.hpp>
#include <reprise/level/collision.hpp>
#include <reprise/level/objects.hpp>
#include <reprise/physics/body.hpp>
#include <reprise/physics/joint.hpp>
#include <reprise/physics/platformer.hpp>
#include <reprise/sprite/animation.hpp>
#include <reprise/sprite/parent.hpp>

namespace reprise::detail {
namespace {

/// These stay components in a game that declares one as state and spawns none.
template <class... Components>
void note_components() {
    (component_type<Components>(), ...);
}

template <class Component, class... AnyOf>
void needs(Rulebook& book) {
    RuleIndex::add_requirement(book, {&component_type<Component>(), {&component_type<AnyOf>()...}});
}

/// The solver itself refuses a `Body`, a `Platformer` or a `Joint` that lacks what it needs. A `Body` with no collider
/// still moves, and a `Collider` with no `Transform` lies at the origin.
void add_components(Rulebook& book) {
    // A child is given its Transform.
    needs<Sprite, Transform, Parent>(book);
    needs<Text, Transform, Parent>(book);
    needs<Particles, Transform, Parent>(book);
    needs<Emitter, Transform, Parent>(book);
    needs<PointLight, Transform, Parent>(book);
    needs<SpotLight, Transform, Parent>(book);
    needs<Animation, Sprite>(book);
    needs<MapCollider, TileMap>(book);
    needs<grid::Steered, grid::Walker>(book);
    note_components<Camera, Body, Collider, Colliders, Joint, Platformer, MapObject>();
}

/// Features that a game links only if it declares their state.
void add_optional_rules(Rulebook& book) {
    std::vector<void (*)(Rulebook&)> features;
    bool is_lit = false;
    for (const RuleSet* set : RuleIndex::sets_of(book)) {
        for (const StateRule& state : set->state) {
            if (!state.add_rules || std::ranges::count(features, state.add_rules) > 0) continue;
            features.push_back(state.add_rules);
            is_lit = is_lit || state.type->short_name == "Lighting";
        }
    }
    for (const auto add_rules : features) add_rules(book);
    if (is_lit) return;
    for (const TypeInfo* light : {&component_type<PointLight>(), &component_type<SpotLight>()})
        RuleIndex::add_requirement(book, {light, {}, "rp::Lighting among its scene's state"});
}

void load_scene_assets(World& world) {
    if (const auto* wanted = std::as_const(world).try_get<SceneAssets>()) world.assets().load(wanted->folder);
}

void release_scene_assets(World& world) {
    const auto* own = std::as_const(world).try_get<SceneAssets>();
    if (!own) return;
    world.assets().release(own->folder);
    // Loading cancels a release, so what the scenes below share with this one stays.
    for (World* scene = world.below(); scene; scene = scene->below()) load_scene_assets(*scene);
}

} // namespace

Rulebook with_engine_rules(Rulebook book) {
    for (RuleSet* set : RuleIndex::sets_of(book)) {
        for (Rule& rule : set->rules) rule.of_game = true;
        for (DrawCallback& callback : set->draw_callbacks) callback.of_game = true;
    }
    for (const RuleSet* set : RuleIndex::sets_of(book)) {
        if (!set->sequence_hooks.add_rules) continue;
        set->sequence_hooks.add_rules(book);
        break;
    }
    add_components(book);
    add_ui_rules(book);
    add_touch_control_rules(book);
    add_level_rules(book);
    add_grid_rules(book);
    add_physics_rules(book);
    add_sprite_rules(book);
    add_sound_rules(book);
    book.everywhere().on_enter(&load_scene_assets).on_leave(&release_scene_assets);
    add_optional_rules(book);
    add_save_rules(book);
    return book;
}

} // namespace reprise::detail
