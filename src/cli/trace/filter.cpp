#include "cli/trace/filter.hpp"

#include "app/internal.hpp"
#include "core/internal.hpp"

#include <algorithm>

namespace reprise::cli {
namespace {

bool names_type(std::span<const std::string> names, std::string_view type) {
    return std::ranges::any_of(names, [&](const std::string& name) { return equal_ignoring_case(name, type); });
}

} // namespace

void TraceFilter::add_flags(Command& command) {
    command.option(
               "--type", "A,B", [this](const std::string& list) { read_types(list); }, "only events of these types")
        .option(
            "--entity", "INDEX[:GENERATION]", [this](const std::string& text) { read_entity(text); },
            "only events to, from or about this entity")
        .option("--from", "TICK", from_, "only from this tick on")
        .option("--to", "TICK", to_, "only up to and including this tick");
}

void TraceFilter::read_types(std::string_view list) {
    types_.emplace_back();
    int depth = 0; // "Pair<int, int>" is one type
    for (const char c : list) {
        depth += (c == '<') - (c == '>');
        if (depth == 0 && c == ',') {
            types_.emplace_back();
        } else if (depth != 0 || c != ' ') {
            types_.back() += c;
        }
    }
    if (names_type(types_, "")) fail("a type's name is missing in \"{}\"", list);
}

void TraceFilter::read_entity(std::string_view text) {
    // As these commands and the inspector show it.
    if (text.starts_with('@') || text.starts_with('#')) text.remove_prefix(1);
    const std::size_t colon = text.find(':');
    index_ = whole_number(text.substr(0, colon));
    if (colon != std::string_view::npos) generation_ = whole_number(text.substr(colon + 1));
}

void TraceFilter::check() const {
    if (from_ && to_ && *from_ > *to_) fail("--from {} is later than --to {}", *from_, *to_);
}

bool TraceFilter::passes(const TracedEvent& event) const {
    if (event.tick < from_.value_or(0) || event.tick > to_.value_or(event.tick)) return false;
    if (!types_.empty() && !names_type(types_, event.type)) return false;
    return !index_ || mentions_entity(event, [this](Entity entity) {
        return entity.index == *index_ && entity.generation == generation_.value_or(entity.generation);
    });
}

void TraceFilter::warn_of_absent_types(const TraceFile& trace) const {
    for (const std::string& type : types_) {
        if (names_type(trace.types(), type)) continue;
        warn("{} has no event of the type \"{}\"{}", trace.name(), type, nearest_hint(type, trace.types()));
    }
}

} // namespace reprise::cli
