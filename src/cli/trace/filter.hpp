#pragma once

#include "cli/trace/trace_file.hpp"
#include "platform/internal.hpp"

namespace reprise::cli {

/// Which events `--type`, `--entity`, `--from` and `--to` choose; with none of them, all.
class TraceFilter {
public:
    /// Parsing the command line then sets this filter.
    void add_flags(Command& command);
    /// Throws an `Error` if the flags contradict each other.
    void check() const;
    bool passes(const TracedEvent& event) const;
    /// For a file that has been read: a misspelt type would otherwise look like one that never happened.
    void warn_of_absent_types(const TraceFile& trace) const;

private:
    void read_types(std::string_view list);
    void read_entity(std::string_view text);

    std::vector<std::string> types_;
    std::optional<std::uint64_t> index_, generation_, from_, to_;
};

} // namespace reprise::cli
