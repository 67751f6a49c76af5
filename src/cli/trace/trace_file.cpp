#include "cli/trace/trace_file.hpp"

#include "app/internal.hpp"
#include "core/internal.hpp"

#include <cerrno>
#include <cstring>
#include <utility>

namespace reprise::cli {

TraceFile::TraceFile(std::string name) : name_(std::move(name)), stream_(name_, std::ios::binary) {
    if (!stream_) fail("{}: cannot read it: {}", name_, std::strerror(errno));
}

void TraceFile::each(FunctionRef<void(const Entry&)> visit) {
    if (offset_ != 0) seek(0);
    line_number_ = 0;
    while (read_event()) visit(entry_);
}

IdTable TraceFile::index(FunctionRef<std::uint64_t(const Entry&)> value_of) {
    seek(0);
    IdTable table;
    each([&](const Entry& event) {
        const std::uint64_t value = value_of(event);
        if (value == 0) return;
        if (table.get(event.id) != 0) {
            fail("{}:{}: #{} appears twice, as it does when two traces are joined", name_, line_number_, event.id);
        }
        table.set(event.id, value);
    });
    return table;
}

const TraceFile::Entry& TraceFile::at(std::uint64_t offset) {
    seek(offset);
    if (!read_event()) fail("{}: it changed while it was being read", name_);
    return entry_;
}

void TraceFile::seek(std::uint64_t offset) {
    stream_.clear();
    offset_ = offset;
    if (!stream_.seekg(static_cast<std::streamoff>(offset))) {
        fail("{}: this command reads a trace more than once, so it needs a file and not a pipe", name_);
    }
}

bool TraceFile::read_line() {
    stream_.getline(buffer_.get(), max_line_size + 1);
    if (stream_.bad()) fail("{}: cannot read it: {}", name_, std::strerror(errno));
    const auto taken = static_cast<std::size_t>(stream_.gcount());
    if (taken == 0) return false;
    ++line_number_;
    if (stream_.fail()) fail("{}:{}: the line is longer than {} MB", name_, line_number_, max_line_size >> 20);
    line_ = {buffer_.get(), stream_.eof() ? taken : taken - 1};
    line_ = utf8::without_bom(line_);
    // A bare queue writes its events' strings as they are, and JSON must be UTF-8.
    for (std::string_view rest = line_; !rest.empty();) {
        if (!utf8::take_code_point(rest)) buffer_[rest.data() - buffer_.get() - 1] = '?';
    }
    entry_.offset = std::exchange(offset_, offset_ + taken);
    return true;
}

bool TraceFile::read_event() {
    do {
        if (!read_line()) return false;
    } while (line_.find_first_not_of(" \t\r") == std::string_view::npos);

    try {
        parse_event_line(line_, entry_);
        entry_.type_index = index_of_type(entry_.type);
        return true;
    } catch (const Error& error) {
        if (types_.empty()) {
            fail("{}:{}: this is not a trace ({}); a game writes one with --trace FILE, as lines of JSON in UTF-8, "
                 "also while it plays a recording with --replay",
                 name_, line_number_, error.what());
        }
        if (!stream_.eof()) fail("{}:{}: {}", name_, line_number_, error.what());
    }
    // A game that is killed, or still runs, leaves half a line.
    if (!std::exchange(warned_of_cut_, true))
        warn("{}:{}: the last line is cut short, and left out", name_, line_number_);
    return false;
}

std::size_t TraceFile::index_of_type(const std::string& type) {
    const auto [found, is_new] = type_indices_.try_emplace(type, types_.size());
    if (!is_new) return found->second;
    constexpr std::size_t longest_name = 1000;
    if (type.size() > longest_name) fail("a type's name may have {} bytes at most", longest_name);
    if (types_.size() == max_types) fail("a trace may hold {} types of event at most", max_types);
    types_.push_back(type);
    return found->second;
}

} // namespace reprise::cli
