#pragma once

#include <reprise/world/prefab.hpp>
#include <reprise/world/query.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

// Checks the parameters of a query or a rule, and turns them into terms.
namespace reprise {
class World;
}

namespace reprise::detail {

enum class TermKind : std::uint8_t { world, entity, visited, required, handle, optional, absent, sender };

/// One parameter.
struct Term {
    TermKind kind = TermKind::world;
    const TypeInfo* type = nullptr;
    bool writes = false;
    const bool* is_component = nullptr; ///< set for a reference or a pointer, which may be to state instead

    /// Whether it is about the entity that is visited, unless it is state.
    constexpr bool selects() const {
        return kind != TermKind::world && kind != TermKind::visited && kind != TermKind::sender;
    }
    /// Whether that entity must have a `type`.
    constexpr bool demands() const { return kind == TermKind::required || kind == TermKind::handle; }
};
using Terms = std::span<const Term>;

inline constexpr std::size_t max_terms = 16;
/// A bit for each term.
using TermMask = std::uint16_t;

/// What an `Other` is made from.
struct SenderRef {
    Entity entity;
    void* component;
};

/// As a parameter, the entity that the other parameters select; empty if they are all state.
struct Visited {
    Entity entity;
};

/// Makes an argument from a row of the array that its term stands for.
template <class P>
struct Parameter {
    using Stored = std::remove_cvref_t<P>;
    static constexpr Term term{TermKind::required, &type_of<Stored>(), std::is_same_v<P, Stored&>,
                               &is_component<Stored>};
    static P get(void* column, std::size_t row) { return static_cast<Stored*>(column)[row]; }
};
template <class Component>
struct Parameter<Component*> {
    using Stored = std::remove_const_t<Component>;
    static constexpr Term term{TermKind::optional, &type_of<Stored>(), !std::is_const_v<Component>,
                               &is_component<Stored>};
    static Component* get(void* column, std::size_t row) {
        return column ? static_cast<Component*>(column) + row : nullptr;
    }
};
template <class P>
    requires std::is_same_v<std::remove_cvref_t<P>, World>
struct Parameter<P> {
    static constexpr Term term{TermKind::world, nullptr, std::is_same_v<P, World&>};
    static P get(void* world, std::size_t) { return *static_cast<World*>(world); }
};
template <>
struct Parameter<Entity> {
    static constexpr Term term{TermKind::entity};
    static Entity get(void* column, std::size_t row) { return static_cast<Entity*>(column)[row]; }
};
template <>
struct Parameter<Visited> {
    static constexpr Term term{TermKind::visited};
    static Visited get(void* column, std::size_t row) {
        return {column ? static_cast<Entity*>(column)[row] : Entity{}};
    }
};
template <class Component>
struct Parameter<Handle<Component>> {
    static constexpr Term term{TermKind::handle, &type_of<std::remove_const_t<Component>>()};
    static Handle<Component> get(void* column, std::size_t row) { return {static_cast<Entity*>(column)[row]}; }
};
template <class Component>
struct Parameter<Without<Component>> {
    static constexpr Term term{TermKind::absent, &type_of<std::remove_const_t<Component>>()};
    static Without<Component> get(void*, std::size_t) { return {}; }
};
template <class Component>
struct Parameter<Other<Component>> {
    static constexpr Term term{TermKind::sender, &type_of<std::remove_const_t<Component>>(),
                               !std::is_const_v<Component>};
    static Other<Component> get(void* sender, std::size_t) {
        const auto& part = as<SenderRef>(sender);
        return {{part.entity}, static_cast<Component*>(part.component)};
    }
};

template <class T>
inline constexpr bool is_selector =
    std::is_same_v<T, Entity> || is_instance<T, Handle> || is_instance<T, Without> || is_instance<T, Other>;

// `const Entity&` and the like mean the same as by value.
template <class P>
    requires is_selector<P>
struct Parameter<const P&> : Parameter<P> {};

/// An array cannot be empty, so it has one more than there are parameters.
template <class... P>
inline constexpr Term term_array[] = {Parameter<P>::term..., Term{}};
template <class... P>
inline constexpr Terms terms_of{term_array<P...>, sizeof...(P)};

template <class... P>
struct Parameters {
    static constexpr bool known = sizeof...(P) <= max_terms;
};
struct UnknownParameters {
    static constexpr bool known = false;
};

template <class Result, class... P>
Parameters<P...> parameters_of_call(Result (*)(P...));
template <class Result, class Class, class... P>
Parameters<P...> parameters_of_call(Result (Class::*)(P...));
template <class Result, class Class, class... P>
Parameters<P...> parameters_of_call(Result (Class::*)(P...) const);

/// The parameters of a function, or of a lambda without `auto` ones.
template <class F>
constexpr auto parameters_of() {
    if constexpr (requires { parameters_of_call(&F::operator()); }) {
        return decltype(parameters_of_call(&F::operator())){};
    } else if constexpr (requires(F function) { parameters_of_call(function); }) {
        return decltype(parameters_of_call(std::declval<F>())){};
    } else {
        return UnknownParameters{};
    }
}

/// Why a type cannot be a parameter.
enum class Misuse : std::uint8_t { none, world, selector, number, reference, unfit, copy };

template <class P>
constexpr Misuse misuse_of() {
    using Bare = std::remove_cvref_t<P>;
    using T = std::remove_cv_t<std::remove_pointer_t<Bare>>;
    if constexpr (std::is_same_v<T, World>) {
        return std::is_same_v<P, World&> || std::is_same_v<P, const World&> ? Misuse::none : Misuse::world;
    } else if constexpr (is_selector<T> || std::is_same_v<T, Visited>) {
        return std::is_same_v<P, T> || std::is_same_v<P, const T&> ? Misuse::none : Misuse::selector;
    } else if constexpr (std::is_arithmetic_v<T>) {
        return Misuse::number;
    } else if constexpr (std::is_rvalue_reference_v<P> || (std::is_reference_v<P> && std::is_pointer_v<Bare>)) {
        return Misuse::reference;
    } else if constexpr (!(std::is_class_v<T> || std::is_enum_v<T>) || !requires { T(); }) {
        return Misuse::unfit;
    } else {
        // A tag has no field whose change could be lost.
        return std::is_same_v<P, T> && !std::is_empty_v<T> ? Misuse::copy : Misuse::none;
    }
}

/// Whether all can be supplied; if not, says why the first cannot.
template <class... P>
constexpr bool check_parameters(Parameters<P...>) {
    constexpr Misuse first = [] {
        Misuse found = Misuse::none;
        ((found = found == Misuse::none ? misuse_of<P>() : found), ...);
        return found;
    }();
    static_assert(first != Misuse::world, "reprise: take the world as World& or const World&");
    static_assert(first != Misuse::selector, "reprise: take an Entity, a Handle, a Without or an Other by value");
    static_assert(first != Misuse::number,
                  "reprise: a number is not a component or state; for the time step, take World& and call dt()");
    static_assert(first != Misuse::reference, "reprise: take a component or state as T&, const T&, T* or const T*");
    static_assert(first != Misuse::unfit,
                  "reprise: this parameter is not a component or state; see query.hpp for what can be taken");
    static_assert(first != Misuse::copy, "reprise: a component or state that is taken by value is a copy, whose "
                                         "changes are lost; take T& or const T&, or T* if it is optional");
    return first == Misuse::none;
}

} // namespace reprise::detail
