#pragma once

#include "cli/trace/event_line.hpp"
#include "cli/trace/id_table.hpp"

#include <fstream>
#include <map>

namespace reprise::cli {

/// What `--trace` wrote, read a line at a time. An error throws an `Error` with the file and the line.
class TraceFile {
public:
    static constexpr std::size_t max_line_size = std::size_t{16} << 20;
    static constexpr std::size_t max_types = 10'000;

    /// An event as it is read. It is valid until the next is.
    struct Entry : TracedEvent {
        std::uint64_t offset = 0;   ///< of its line
        std::size_t type_index = 0; ///< in `types()`
    };

    explicit TraceFile(std::string name);

    /// Visits every event, in order of delivery. A pipe allows this only once.
    void each(FunctionRef<void(const Entry&)> visit);
    /// Reads the whole file, and notes for each event what `value_of` gives. It leaves out those for which that is 0.
    IdTable index(FunctionRef<std::uint64_t(const Entry&)> value_of);
    const Entry& at(std::uint64_t offset);

    const std::string& name() const { return name_; }
    /// The types met so far.
    const std::vector<std::string>& types() const { return types_; }

private:
    void seek(std::uint64_t offset);
    /// False at the end.
    bool read_line();
    bool read_event();
    std::size_t index_of_type(const std::string& type);

    std::string name_;
    std::ifstream stream_;
    std::unique_ptr<char[]> buffer_ = std::make_unique_for_overwrite<char[]>(max_line_size + 1);
    std::string_view line_;
    std::uint64_t line_number_ = 0, offset_ = 0;
    Entry entry_;
    std::vector<std::string> types_;
    std::map<std::string, std::size_t> type_indices_;
    bool warned_of_cut_ = false;
};

} // namespace reprise::cli
