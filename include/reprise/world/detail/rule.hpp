#pragma once

#include <reprise/world/rule_options.hpp>
#include <reprise/world/world.hpp>

#include <cstdint>
#include <type_traits>

// Turns a function into a system, or into a listener of the event bus.
namespace reprise::detail {

/// A listener or a system.
struct Rule {
    using Function = void (*)();

    Function function = nullptr; ///< null for a lambda, which its type alone describes
    void (*run_system)(Function function, World& world) = nullptr;
    events::Call call_listener = nullptr;
    const TypeInfo* event = nullptr;               ///< null for a system
    Terms terms{};                                 ///< what a listener takes after its event, or what `each` selects by
    std::span<const TypeInfo* const> run_if_any{}; ///< see `RunIfAny`
    RuleOptions options{};
    SourceLine source{};
    Terms state_terms{};  ///< what `system`, `on_enter` or `on_leave` takes
    bool screen = false;  ///< `Rules::ui` notes only the function; the `ui` module makes the rules that call it
    bool of_game = false; ///< not one of the engine's own; set when a simulation is made
};

/// In a `catch`: throws what was caught again, with the rule's name and source line in its message.
[[noreturn]] void rethrow_from(const Rule& rule);
/// The same for a lambda's listener, which the router then looks up by its code. So a listener that does not throw has
/// nothing to keep in a register for the one that does.
[[noreturn]] void rethrow_from(events::Call listener);

/// What the listeners of the event being delivered have in common.
struct DispatchState {
    /// As `location`, for an event with no target.
    static constexpr std::uint32_t everyone = Locator::nowhere + 1;
    /// As `location`, while a listener runs that takes state and no entity. It has no columns.
    static constexpr std::uint32_t nobody = everyone + 1;

    const void* event = nullptr;
    std::uint32_t location = everyone; ///< the target's; `Locator::nowhere` once it is dead or inactive
    bool missed = false;               ///< set by a listener whose parameters select nothing
    Answers* answers = nullptr;        ///< for a question
};

/// The handler of a listener in one scene. Its argument is that scene's world, which most listeners need first.
struct BoundListener {
    const Locator& locator;
    const Locator::Columns* columns; ///< the locator's, one read sooner
    DispatchState& dispatch;
    Rule::Function function;
    const Rule& rule;
    bool game_wide; ///< registered on the rulebook itself
    TermMask state; ///< which of the rule's terms are state
    bool selects;   ///< whether any of the others is about an entity
};

/// Calls a listener that takes components for each entity that has them, or for none if its target has gone. One that
/// takes only state is called once.
events::Listener* call_for_each(events::Listener& listener, const void* world, events::Serial limit);
/// Applies the changes that a listener has asked for, and goes on to the next.
events::Listener* flush_and_call_next(events::Listener& listener, const void* world, events::Serial limit);
/// The sender of the event being delivered. Its component is null if it has none of that type.
SenderRef find_sender(World& world, const Term& term, bool may_be_dead);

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

/// The argument for a parameter that is the world or state.
template <class P>
P state_argument(World& world) {
    if constexpr (Parameter<P>::term.kind == TermKind::world) {
        return world;
    } else if constexpr (std::is_pointer_v<P>) {
        return world.try_get<std::remove_pointer_t<P>>();
    } else {
        return world.get<std::remove_reference_t<P>>();
    }
}

/// Finds what `Parameter<P>::get` takes for the event's target. False if that lacks what the parameter selects.
template <class Event, class P>
bool bind(const BoundListener& bound, World& world, std::size_t index, void*& argument,
          [[maybe_unused]] SenderRef& sender) {
    constexpr Term term = Parameter<P>::term;
    const std::uint32_t location = bound.dispatch.location;
    if constexpr (term.kind == TermKind::world) {
        argument = &world;
    } else if constexpr (term.kind == TermKind::sender) {
        argument = &(sender = find_sender(world, term, OutlivesSender<Event>));
        return sender.component != nullptr;
    } else if constexpr (term.kind == TermKind::required || term.kind == TermKind::optional) {
        argument = Locator::cell_in<term.writes>(bound.columns[term.type->index], bound.locator.flags, location,
                                                 sizeof(typename Parameter<P>::Stored));
        return argument || term.kind == TermKind::optional || (bound.state >> index & 1) != 0;
    } else {
        argument = bound.locator.cell<false>(location, 0, sizeof(Entity));
        if constexpr (term.kind != TermKind::entity) {
            return (bound.locator.column_at(location, term.type->index) != nullptr) == (term.kind == TermKind::handle);
        }
    }
    return true;
}

/// No entity has a column of state, so `bind` has found none. Only then is it looked for.
template <class P>
auto listener_argument([[maybe_unused]] const BoundListener& bound, [[maybe_unused]] World& world,
                       [[maybe_unused]] std::size_t index, void* argument) -> decltype(Parameter<P>::get(argument, 0)) {
    constexpr TermKind kind = Parameter<P>::term.kind;
    if constexpr (kind == TermKind::required || kind == TermKind::optional) {
        if (REPRISE_UNLIKELY(!argument && (kind == TermKind::required || (bound.state >> index & 1) != 0))) {
            return state_argument<P>(world);
        }
    }
    return Parameter<P>::get(argument, 0);
}

inline World& world_at(const void* argument) { return as<World>(const_cast<void*>(argument)); }

inline const BoundListener& bound_of(events::Listener& listener) {
    return *std::launder(reinterpret_cast<BoundListener*>(listener.handler_storage()));
}

REPRISE_INLINE events::Listener* finish_listener(events::Listener& listener, const void* world, events::Serial limit) {
    if (REPRISE_UNLIKELY(bound_of(listener).locator.needs_flush)) return flush_and_call_next(listener, world, limit);
    return listener.call_next(world, limit);
}

template <class F, class Event, class Taken, class Indices>
struct ListenerCode;

template <class F, class Event, class... P, std::size_t... Index>
struct ListenerCode<F, Event, Parameters<P...>, std::index_sequence<Index...>> {
    static events::Listener* call(events::Listener& listener, const void* world, events::Serial limit) {
        const BoundListener& bound = bound_of(listener);
        if constexpr ((Parameter<P>::term.selects() || ...)) {
            if (bound.dispatch.location <= DispatchState::everyone) return call_for_each(listener, world, limit);
        }
        [[maybe_unused]] void* arguments[sizeof...(P) + 1];
        [[maybe_unused]] SenderRef senders[sizeof...(P) + 1];
        const auto invoke = [&]() -> decltype(auto) {
            try {
                return restore_function<F>(bound.function)(
                    world_at(world), as<Event>(bound.dispatch.event),
                    listener_argument<P>(bound, world_at(world), Index, arguments[Index])...);
            } catch (...) {
                if constexpr (std::is_pointer_v<F>) rethrow_from(bound.rule);
                rethrow_from(&call);
            }
        };
        if (!(bind<Event, P>(bound, world_at(world), Index, arguments[Index], senders[Index]) && ...)) {
            bound.dispatch.missed = true;
        } else if constexpr (events::Question<Event> && !std::is_void_v<decltype(invoke())>) {
            using Answer = std::optional<typename Event::Answer>;
            constexpr bool fits = std::is_convertible_v<decltype(invoke()), Answer>;
            static_assert(fits, "reprise: a listener to a question returns its Answer, or a std::optional of it");
            if constexpr (fits) {
                Answer answer = invoke();
                if (Answers* answers = bound.dispatch.answers; answer && answers) answers->add(&*answer);
            }
        } else {
            static_cast<void>(invoke());
        }
        return finish_listener(listener, world, limit);
    }
};

template <class F, class W, class E, class... P>
    requires(std::is_convertible_v<World&, W> && std::is_convertible_v<const std::remove_cvref_t<E>&, E>)
Rule make_listener(F function, Parameters<W, E, P...>) {
    if constexpr (check_parameters(Parameters<P...>{})) {
        using Event = std::remove_cvref_t<E>;
        using Code = ListenerCode<F, Event, Parameters<P...>, std::index_sequence_for<P...>>;
        return {erase_function(function), nullptr, &Code::call, &type_of<Event>(), terms_of<P...>};
    } else {
        return {};
    }
}

template <class F, class Unfit>
Rule make_listener(F, Unfit) {
    static_assert(sizeof(F) == 0, "reprise: a listener takes (World&, const Event&), then any components");
    return {};
}

/// A listener that ignores its event, and runs as a system does.
events::Listener* call_with_world(events::Listener& listener, const void* world, events::Serial limit);

/// A system that is not run in a scene until an entity there has had one of the `Components`.
template <void (*Run)(World&), class... Components>
struct RunIfAny {
    static constexpr const TypeInfo* run_if_any[] = {&type_of<Components>()...};
    void operator()(World& world) const { Run(world); }
};

/// A rule that takes no more than the world and state: a system, or a listener that ignores its `event`.
template <class F, class... P>
Rule make_world_rule(F function, Parameters<P...>, const TypeInfo* event) {
    Rule rule{erase_function(function), nullptr, &call_with_world, event};
    constexpr bool fits = sizeof...(P) > 0 && !(is_selector<std::remove_cvref_t<P>> || ...);
    static_assert(fits, "reprise: this function takes World& and state, and nothing else; `each` takes entities");
    if constexpr (fits) {
        if constexpr (check_parameters(Parameters<P...>{})) {
            rule.run_system = [](Rule::Function erased, World& world) {
                restore_function<F>(erased)(state_argument<P>(world)...);
            };
            rule.state_terms = terms_of<P...>;
        }
    }
    if constexpr (requires { F::run_if_any; }) rule.run_if_any = F::run_if_any;
    return rule;
}

template <class F, class... P>
Rule make_each_system(F function, Parameters<P...>) {
    if constexpr (check_parameters(Parameters<P...>{})) {
        const auto run = [](Rule::Function erased, World& world) { world.each(restore_function<F>(erased)); };
        return {erase_function(function), run, nullptr, nullptr, terms_of<P...>};
    } else {
        return {};
    }
}

} // namespace reprise::detail
