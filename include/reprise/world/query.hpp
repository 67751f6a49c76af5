#pragma once

#include <reprise/world/entity.hpp>

#include <type_traits>

// The parameters of a query, a system or a listener select the entities that it runs on:
//
//     Health& or const Health&   entities that have one
//     Shield* or const Shield*   null where the entity has none
//     Without<Frozen>            entities that have none
//     Entity, Handle<Health>     the entity itself
//     Other<Zombie>              in a listener: the event's sender, if it has one; Other<const Zombie> only reads
//     World&                     the scene
//     Score& or const Score&     declared state, or a scene's struct, as `World::get` gives it; as a pointer, `try_get`
//
// With state and no entity among its parameters, a rule runs once. A type that is declared as state, and that the
// program also spawns or adds anywhere, is a component here.
namespace reprise {

/// As a parameter, selects entities that lack a `Component`.
template <class Component>
struct Without {};

/// As a listener's parameter, selects events whose sender (`.from`) is alive and has a `Component`.
/// An event with `static constexpr bool outlives_sender = true` also matches a sender destroyed on this tick.
template <class Component>
struct Other : Handle<std::remove_const_t<Component>> {
    Component* component = nullptr;

    Component& operator*() const { return *component; }
    Component* operator->() const { return component; }
};

} // namespace reprise
