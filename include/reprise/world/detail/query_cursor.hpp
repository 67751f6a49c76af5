#pragma once

#include <reprise/world/detail/parameters.hpp>

// Runs a query over the entities that match.
namespace reprise::detail {

class WorldData;
class Table;

/// An iteration over the entities that match now, in runs of active rows that lie side by side. Changes to their
/// components wait until the outermost query is over. State is a column of one row, so with state among the terms each
/// run is one row long; with nothing but state, there is one run.
class QueryCursor {
public:
    static constexpr std::size_t done = SIZE_MAX;

    QueryCursor(WorldData& world_data, Terms terms);
    QueryCursor(const QueryCursor&) = delete;
    QueryCursor& operator=(const QueryCursor&) = delete;
    ~QueryCursor();

    /// Takes the row at which the last run stopped, or 0 at first. Gives the first of the next run, or `done`.
    std::size_t next(std::size_t row);
    /// Stops the run of each query that is in a table in which a row has become absent.
    void interrupt(const Table& table);

    std::size_t end = 0;              ///< of the run
    std::uint32_t first_location = 0; ///< of row 0
    void* columns[max_terms];         ///< for each term

private:
    std::size_t next_run(std::size_t row);
    std::size_t next_with_state(std::size_t row);
    void move_columns_to(std::size_t row);
    bool enter_next_block();
    void* shared_column(const Term& term) const;

    WorldData& data_;
    Terms terms_;
    QueryCursor* outer_;
    const Table* table_ = nullptr;
    std::size_t first_range_, range_, end_range_;
    std::size_t next_row_ = 0, block_end_ = 0;
    TermMask state_ = 0;
    bool selects_ = true;
    std::size_t row_ = 0, run_end_ = 0; ///< with state: the row at which `columns` start, and where its run ends
};

template <class F, class... P, std::size_t... Index>
void run_query(WorldData& world_data, F& visit, Parameters<P...>, std::index_sequence<Index...>) {
    QueryCursor cursor{world_data, terms_of<P...>};
    for (std::size_t row = cursor.next(0); row != QueryCursor::done; row = cursor.next(row)) {
        [[maybe_unused]] void* const columns[] = {cursor.columns[Index]..., nullptr};
        for (; row < cursor.end; ++row) visit(Parameter<P>::get(columns[Index], row)...);
    }
}

template <bool MayWrite, class F, class... P>
void run_query(WorldData& world_data, F& visit, Parameters<P...> parameters) {
    static_assert(MayWrite || !(Parameter<P>::term.writes || ...),
                  "reprise: a const World gives only const components");
    static_assert(((Parameter<P>::term.kind != TermKind::sender) && ...), "reprise: Other<T> is for listeners");
    run_query(world_data, visit, parameters, std::index_sequence_for<P...>{});
}

template <bool MayWrite, class F>
void run_query(WorldData& world_data, F& visit) {
    constexpr auto parameters = parameters_of<std::decay_t<F>>();
    static_assert(parameters.known, "reprise: a query names each parameter's type (no auto), and has 16 at most");
    if constexpr (parameters.known) {
        if constexpr (check_parameters(parameters)) run_query<MayWrite>(world_data, visit, parameters);
    }
}

} // namespace reprise::detail
