#pragma once

#include <reprise/core/detail/reflect.hpp>

#include <tuple>
#include <utility>

namespace reprise {

/// The first state of a kind of entity. Each spawn starts from a fresh copy, so reused memory needs no reset code:
///
///     const rp::Prefab zombie{Zombie{}, Health{3}, rp::Sprite{assets::zombie}};
///     world.spawn(zombie, rp::Transform{door}, Health{9});     // a later component replaces an earlier one
template <class... Components>
struct Prefab : std::tuple<Components...> {
    using DescribedAs = std::tuple<Components...>;

    constexpr Prefab() = default;
    constexpr explicit Prefab(Components... components) : DescribedAs(std::move(components)...) {}
};

namespace detail {

/// A component on its way into an entity.
struct Part {
    const TypeInfo* type;
    void* value;
};

/// What an argument of `World::spawn` brings.
template <class Component>
struct PartsOf {
    using First = Component;
    static constexpr std::size_t count = 1;
    static void list(Component& component, Part*& out) { *out++ = {&type_of<Component>(), &component}; }
};

template <class... Components>
struct PartsOf<Prefab<Components...>> {
    using First = typename PartsOf<std::tuple_element_t<0, std::tuple<Components...>>>::First;
    static constexpr std::size_t count = (PartsOf<Components>::count + ...);
    static void list(std::tuple<Components...>& prefab, Part*& out) {
        std::apply([&](Components&... each) { (PartsOf<Components>::list(each, out), ...); }, prefab);
    }
};

} // namespace detail
} // namespace reprise
