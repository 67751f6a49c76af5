#pragma once

#include <reprise/core/detail/reflect.hpp>
#include <reprise/world/query.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

// Turns the parameters of a query into terms, and runs it over the entities that match.
namespace reprise {
class World;
}

namespace reprise::detail {

class Scope;
class Table;

enum class Need : std::uint8_t { world, entity, required, handle, optional, absent, sender };

/// One parameter.
struct Term {
    Need need = Need::world;
    const TypeInfo* type = nullptr;
    bool writes = false;

    /// Whether it is about the entity that is visited.
    constexpr bool selects() const { return need != Need::world && need != Need::sender; }
    /// Whether that entity must have a `type`.
    constexpr bool demands() const { return need == Need::required || need == Need::handle; }
};
using Terms = std::span<const Term>;

inline constexpr std::size_t max_terms = 16;

/// What an `Other` is made from.
struct SenderPart {
    Entity entity;
    void* component;
};

/// Makes an argument from a row of the array that its term stands for.
template <class P>
struct Parameter {
    using Stored = std::remove_cvref_t<P>;
    static constexpr Term term{Need::required, &type_of<Stored>(), std::is_same_v<P, Stored&>};
    static P get(void* column, std::size_t row) { return static_cast<Stored*>(column)[row]; }
};
template <class Component>
struct Parameter<Component*> {
    using Stored = std::remove_const_t<Component>;
    static constexpr Term term{Need::optional, &type_of<Stored>(), !std::is_const_v<Component>};
    static Component* get(void* column, std::size_t row) {
        return column ? static_cast<Component*>(column) + row : nullptr;
    }
};
template <class P>
    requires std::is_same_v<std::remove_cvref_t<P>, World>
struct Parameter<P> {
    static constexpr Term term{Need::world, nullptr, std::is_same_v<P, World&>};
    static P get(void* world, std::size_t) { return *static_cast<World*>(world); }
};
template <>
struct Parameter<Entity> {
    static constexpr Term term{Need::entity};
    static Entity get(void* column, std::size_t row) { return static_cast<Entity*>(column)[row]; }
};
template <class Component>
struct Parameter<Handle<Component>> {
    static constexpr Term term{Need::handle, &type_of<Component>()};
    static Handle<Component> get(void* column, std::size_t row) { return {static_cast<Entity*>(column)[row]}; }
};
template <class Component>
struct Parameter<Without<Component>> {
    static constexpr Term term{Need::absent, &type_of<Component>()};
    static Without<Component> get(void*, std::size_t) { return {}; }
};
template <class Component>
struct Parameter<Other<Component>> {
    static constexpr Term term{Need::sender, &type_of<std::remove_const_t<Component>>(), !std::is_const_v<Component>};
    static Other<Component> get(void* sender, std::size_t) {
        const auto& part = as<SenderPart>(sender);
        return {{part.entity}, static_cast<Component*>(part.component)};
    }
};

// `const Entity&` and the like mean the same as by value.
template <class P>
    requires(std::is_same_v<P, Entity> || is_instance<P, Handle> || is_instance<P, Without> || is_instance<P, Other>)
struct Parameter<const P&> : Parameter<P> {};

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

/// A pass over the entities that match now, in runs of active rows that lie side by side. Changes to their components
/// wait until the outermost pass is over.
class Pass {
public:
    static constexpr std::size_t done = SIZE_MAX;

    Pass(Scope& scope, Terms terms);
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    ~Pass();

    /// Takes the row at which the last run stopped, or 0 at first. Gives the first of the next run, or `done`.
    std::size_t next(std::size_t row);
    /// Stops the run of each pass that is in a table in which a row has become absent.
    void interrupt(const Table& table);

    std::size_t end = 0;          ///< of the run
    std::uint32_t first_spot = 0; ///< of row 0
    void* columns[max_terms];     ///< for each term

private:
    bool enter_next_block();

    Scope& scope_;
    Terms terms_;
    Pass* outer_;
    const Table* table_ = nullptr;
    std::size_t first_visit_, visit_, end_visit_;
    std::size_t next_row_ = 0, block_end_ = 0;
};

template <class F, class... P, std::size_t... Index>
void run_query(Scope& scope, F& visit, Parameters<P...>, std::index_sequence<Index...>) {
    static constexpr Term terms[] = {Parameter<P>::term..., Term{}};
    Pass pass{scope, {terms, sizeof...(P)}};
    for (std::size_t row = pass.next(0); row != Pass::done; row = pass.next(row)) {
        [[maybe_unused]] void* const columns[] = {pass.columns[Index]..., nullptr};
        for (; row < pass.end; ++row) visit(Parameter<P>::get(columns[Index], row)...);
    }
}

template <bool MayWrite, class F, class... P>
void run_query(Scope& scope, F& visit, Parameters<P...> parameters) {
    static_assert(MayWrite || !(Parameter<P>::term.writes || ...),
                  "reprise: a const World gives only const components");
    static_assert(((Parameter<P>::term.need != Need::sender) && ...), "reprise: Other<T> is for listeners");
    run_query(scope, visit, parameters, std::index_sequence_for<P...>{});
}

template <bool MayWrite, class F>
void run_query(Scope& scope, F& visit) {
    constexpr auto parameters = parameters_of<std::decay_t<F>>();
    static_assert(parameters.known, "reprise: a query names each parameter's type (no auto), and has 16 at most");
    if constexpr (parameters.known) run_query<MayWrite>(scope, visit, parameters);
}

} // namespace reprise::detail
