#pragma once

#include <cstdint>

namespace reprise {

/// A generational handle to an entity in any scene. It is plain data, empty by default, and harmless once the entity is
/// destroyed.
struct Entity {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    /// Whether it was ever set; `World::alive` says whether the entity still lives.
    constexpr explicit operator bool() const { return generation != 0; }
};

constexpr bool operator==(Entity a, Entity b) { return a.index == b.index && a.generation == b.generation; }
constexpr bool operator<(Entity a, Entity b) {
    return a.index != b.index ? a.index < b.index : a.generation < b.generation;
}

/// An entity handle that is typed by a `Component`, so that `world.get(handle)` needs no type.
template <class Component>
struct Handle : Entity {
    using DescribedAs = Entity;
};

} // namespace reprise
