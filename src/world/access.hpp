#pragma once

#include <reprise/world/rules.hpp>

#include <span>

// Operations on one world that the engine's features need and games do not.
namespace reprise::detail {

/// Runs the draw callbacks that apply in this world: a scene's own, then those of `Rulebook::everywhere`.
void draw_rules(const World& world, Canvas& canvas, FunctionRef<void()> before_each);

/// The types of an entity's components, by name; none if it is dead.
std::span<const TypeInfo* const> components_of(const World& world, Entity entity);
/// For messages: "entity 3 (Body, Transform)".
std::string describe_entity(const World& world, Entity entity);
/// Null if the entity is dead or has no such component.
void* find_component(World& world, Entity entity, const TypeInfo& type);
const void* find_component(const World& world, Entity entity, const TypeInfo& type);
/// The world that a living entity is in, or null.
const World* world_of(const World& world, Entity entity);

/// Its place in the stack, from 1 at the bottom; 0 for the game-wide world.
int stack_depth(const World& world);
/// The depth of the top scene.
int scene_count(const World& world);
/// The world at a depth from 0 to `scene_count`.
const World& world_at_depth(const World& world, int depth);
/// As `World::dt`, but at any time scale.
float tick_seconds(const World& world);
/// Whether a listener to this type was registered for that scene; for the game-wide world, on the rulebook.
bool has_listener(const World& world, const TypeInfo& event);

/// Makes a pair, as in `EventPairs`, of the undelayed event with this id and the next.
void pair_events(World& world, EventId first);

/// Whether the scenes above let this one tick.
bool may_tick(const World& world);
/// Whether the scenes above let this one have input.
bool gets_input(const World& world);
/// As `World::input`, with what was swallowed still in it.
Input raw_input(const World& world, int player = 0);
/// At `Stage::input`: hides an action from the game until it is let go, and sends no `ActionPressed` for it.
void swallow(World& world, Action action, int player = 0);
/// At `Stage::input`: hides this tick's text, or its turn of the wheel, from the game and from all who share it.
void swallow_text(World& world, int player = 0);
void swallow_scroll(World& world, int player = 0);
/// At `Stage::input`: hides this player's `Input::edits` from the game.
void swallow_edits(World& world, int player);
/// The game's actions.
std::span<const ActionInfo> actions_of(const World& world);
const LanguageRule& language_rule_of(const World& world);

/// The state of this type that the topmost of the scenes that get input declares, or else the game; or null.
template <class State>
const State* state_with_input(const World& world) {
    for (int depth = scene_count(world); depth > 0 && gets_input(world_at_depth(world, depth)); --depth) {
        const auto* state = world_at_depth(world, depth).try_get<State>();
        if (state != world_at_depth(world, depth - 1).try_get<State>()) return state;
    }
    return world.game_wide().try_get<State>();
}

} // namespace reprise::detail
