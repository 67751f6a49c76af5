#pragma once

#include <reprise/world/detail/rule.hpp>

#include <utility>

// Turns a step's function into one that the interpreter, which is compiled once, can call.
namespace reprise::detail {

/// What a step's function returns.
enum class StepResult : std::uint8_t { nothing, flag, name, value };

struct StepFunction {
    Rule::Function function = nullptr;
    /// `arguments` has what `Parameter::get` takes, for each term.
    void (*call)(Rule::Function function, void* const* arguments, void* result) = nullptr;
    Terms terms{};
    StepResult returns = StepResult::nothing;

    explicit operator bool() const { return call != nullptr; }
};

template <class F, class... P>
auto result_of(Parameters<P...>) -> std::decay_t<std::invoke_result_t<F, P...>>;
template <class F>
void result_of(UnknownParameters);
template <class F>
using ResultOf = decltype(result_of<F>(parameters_of<F>()));

template <class Result, class F, class... P, std::size_t... Index>
StepFunction erase_step_function(F function, StepResult returns, Parameters<P...>, std::index_sequence<Index...>) {
    const auto call = [](Rule::Function erased, [[maybe_unused]] void* const* arguments,
                         [[maybe_unused]] void* result) {
        const F restored = restore_function<F>(erased);
        if constexpr (std::is_void_v<Result>) {
            restored(Parameter<P>::get(arguments[Index], 0)...);
        } else if constexpr (std::is_same_v<Result, Name> && std::is_pointer_v<ResultOf<F>>) {
            const char* name = restored(Parameter<P>::get(arguments[Index], 0)...);
            as<Name>(result) = name ? Name{name} : Name{};
        } else {
            as<Result>(result) = static_cast<Result>(restored(Parameter<P>::get(arguments[Index], 0)...));
        }
    };
    return {erase_function(function), call, terms_of<P...>, returns};
}

template <class Result, class F, class... P>
StepFunction check_step_function(F function, StepResult returns, Parameters<P...> parameters) {
    if constexpr (check_parameters(parameters)) {
        constexpr bool selects =
            ((Parameter<P>::term.kind == TermKind::absent || Parameter<P>::term.kind == TermKind::sender) || ...);
        static_assert(!selects, "reprise: a step selects no entities, so it takes no Without or Other");
        return erase_step_function<Result>(function, returns, parameters, std::index_sequence_for<P...>{});
    } else {
        return {};
    }
}

/// A function that computes a `Value`.
template <class Value, class F>
StepFunction value_function(F function) {
    if constexpr (check_rule<F>()) {
        constexpr bool fits = std::is_constructible_v<Value, ResultOf<F>>;
        static_assert(fits, "reprise: this function does not return what its step needs, such as a condition's bool");
        if constexpr (fits) return check_step_function<Value>(function, StepResult::value, parameters_of<F>());
    }
    return {};
}

/// A function that returns nothing, or the name of the next step, or if it may `Filter` a `bool`.
template <bool Filter, class F>
StepFunction action_function(F function) {
    if constexpr (check_rule<F>()) {
        using Result = ResultOf<F>;
        if constexpr (std::is_void_v<Result>) {
            return check_step_function<void>(function, StepResult::nothing, parameters_of<F>());
        } else if constexpr (Filter && std::is_same_v<Result, bool>) {
            return check_step_function<bool>(function, StepResult::flag, parameters_of<F>());
        } else if constexpr (std::is_constructible_v<Name, Result>) {
            return check_step_function<Name>(function, StepResult::name, parameters_of<F>());
        } else {
            static_assert(sizeof(F) == 0,
                          "reprise: a step returns nothing or a step's name; only `until` takes a bool");
        }
    }
    return {};
}

template <class... P>
constexpr bool takes_question(Parameters<P...>) {
    return (events::Question<std::remove_cvref_t<P>> || ...);
}

/// Whether it is a function or a lambda, as against a value.
template <class F>
concept StepCallable = parameters_of<F>().known;

} // namespace reprise::detail
