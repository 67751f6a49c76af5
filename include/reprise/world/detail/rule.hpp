#pragma once

#include <reprise/world/rule_options.hpp>
#include <reprise/world/world.hpp>

#include <cstdint>
#include <type_traits>

namespace reprise::detail {

/// A listener or a system.
struct Rule {
    using Function = void (*)();

    /// A listener gets one row for each of `terms`; a system gets its world.
    void (*call)(Function function, void* const* arguments) = nullptr;
    Function function = nullptr;     ///< null for a lambda, which its type alone describes
    const TypeInfo* event = nullptr; ///< null for a system
    Terms terms{};
    bool outlives_sender = false;
    RuleOptions options{};
    SourceLine source{};
};

template <class F>
Rule::Function erase_function(F function) {
    if constexpr (std::is_pointer_v<F>) return reinterpret_cast<Rule::Function>(function);
    return nullptr;
}

template <class F>
F restore_function([[maybe_unused]] Rule::Function function) {
    if constexpr (std::is_pointer_v<F>) {
        return reinterpret_cast<F>(function);
    } else {
        return F{};
    }
}

/// Whether `F` can be registered; if not, says why.
template <class F>
constexpr bool check_rule() {
    constexpr bool stateless = std::is_pointer_v<F> || (std::is_empty_v<F> && std::is_default_constructible_v<F>);
    constexpr bool known = parameters_of<F>().known;
    static_assert(stateless,
                  "reprise: a system or listener captures nothing; keep its data in a component or in state");
    static_assert(known || !stateless, "reprise: a system or listener names each parameter's type (no auto)");
    return stateless && known;
}

template <class Event>
concept OutlivesSender = requires { requires Event::outlives_sender; };

template <class F, class Event, class... P, std::size_t... Index>
Rule make_listener(F function, Parameters<P...>, std::index_sequence<Index...>) {
    static constexpr Term terms[] = {{Need::world}, {Need::event}, Parameter<P>::term...};
    const auto call = [](Rule::Function erased, void* const* arguments) {
        restore_function<F>(erased)(as<World>(arguments[0]), std::as_const(as<Event>(arguments[1])),
                                    Parameter<P>::get(arguments[Index + 2], 0)...);
    };
    return {call, erase_function(function), &type_of<Event>(), terms, OutlivesSender<Event>};
}

template <class F, class W, class E, class... P>
    requires(std::is_convertible_v<World&, W> && std::is_convertible_v<const std::remove_cvref_t<E>&, E>)
Rule make_listener(F function, Parameters<W, E, P...>) {
    return make_listener<F, std::remove_cvref_t<E>>(function, Parameters<P...>{}, std::index_sequence_for<P...>{});
}

template <class F, class Unfit>
Rule make_listener(F, Unfit) {
    static_assert(sizeof(F) == 0, "reprise: a listener takes (World&, const Event&), then any components");
    return {};
}

/// A rule that takes the world alone: a system, or a listener that ignores its `event`.
template <class F>
Rule make_world_rule(F function, const TypeInfo* event) {
    constexpr bool fits = std::is_invocable_v<F, World&>;
    static_assert(fits, "reprise: this function takes (World&) and nothing else; `each` takes components");
    static constexpr Term terms[] = {{Need::world}};
    const auto call = []([[maybe_unused]] Rule::Function erased, [[maybe_unused]] void* const* arguments) {
        if constexpr (fits) restore_function<F>(erased)(as<World>(arguments[0]));
    };
    return {call, erase_function(function), event, terms};
}

template <class F>
Rule make_each_system(F function) {
    const auto call = [](Rule::Function erased, void* const* arguments) {
        as<World>(arguments[0]).each(restore_function<F>(erased));
    };
    return {call, erase_function(function)};
}

} // namespace reprise::detail
