#pragma once

#include <reprise/core/detail/reflect.hpp>

#include <tuple>
#include <utility>

namespace reprise {

/// A template of components for a kind of entity. Each spawn copies it, so reused memory needs no reset code:
///
///     const rp::Prefab zombie{Zombie{}, Health{3}, rp::Sprite{assets::zombie}};
///     world.spawn(zombie, rp::Transform{door}, Health{9});     // a later component replaces an earlier one
template <class... Components>
struct Prefab : std::tuple<Components...> {
    using DescribedAs = std::tuple<Components...>;

    constexpr Prefab() = default;
    /// Stores the components.
    constexpr explicit Prefab(Components... components) : DescribedAs(std::move(components)...) {}
};

namespace detail {

/// Whether any code of the program spawns or adds a `T`. If so, a parameter of that type is a component even where it
/// is also declared as state. Like the type registry, it is settled before `main` starts.
template <class T>
inline constinit bool is_component = false;

template <class T>
inline const bool noted_as_component = (is_component<T> = true);

/// As `type_of`. Naming it sets `is_component`.
template <class T>
constexpr const TypeInfo& component_type() {
    static_cast<void>(&noted_as_component<T>);
    return type_of<T>();
}

/// A component on its way into an entity.
struct ValueRef {
    const TypeInfo* type;
    void* value;
};

/// What an argument of `World::spawn` brings.
template <class Component>
struct ComponentsOf {
    using First = Component;
    static constexpr std::size_t count = 1;
    static void list(Component& component, ValueRef*& out) { *out++ = {&component_type<Component>(), &component}; }
};

template <class... Components>
struct ComponentsOf<Prefab<Components...>> {
    using First = typename ComponentsOf<std::tuple_element_t<0, std::tuple<Components...>>>::First;
    static constexpr std::size_t count = (ComponentsOf<Components>::count + ...);
    static void list(std::tuple<Components...>& prefab, ValueRef*& out) {
        std::apply([&](Components&... each) { (ComponentsOf<Components>::list(each, out), ...); }, prefab);
    }
};

} // namespace detail
} // namespace reprise
