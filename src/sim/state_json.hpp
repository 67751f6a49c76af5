#pragma once

#include "world/internal.hpp"

#include <reprise/core/json.hpp>
#include <reprise/sim/simulation.hpp>

#include <string>

// The state and the events as JSON, for people and their tools.
namespace reprise::detail {

/// As `--dump` writes it, with a line for each entity, piece of state and pending event.
std::string state_json(const StateTree& tree, const AssetNames* assets);

/// Appends the event being delivered as `--trace` writes it, with no line end.
void write_trace_line(const World& world, const AnyEvent& event, std::string& out);

/// `file:line`, from the project's root.
std::string source_text(SourceLine source);

} // namespace reprise::detail
