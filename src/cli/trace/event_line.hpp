#pragma once

#include <reprise/core/function_ref.hpp>
#include <reprise/events/ticket.hpp>
#include <reprise/world/entity.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace reprise::cli {

/// One line of a trace. Its views are JSON, and point into the line.
struct TracedEvent {
    EventId id = 0;
    EventId cause = 0; ///< 0 if it has none, and else below `id`
    Tick tick = 0;
    std::string type{};
    std::string source{};                 ///< empty if it is unknown
    std::optional<std::uint64_t> heard{}; ///< by how many listeners; a bare queue's trace does not say
    std::string_view to{}, from{};        ///< empty if there is none
    std::string_view fields = "{}";
};

/// The highest id and tick that a trace may hold.
inline constexpr std::uint64_t max_traced_number = 999'999'999'999;

/// Overwrites `event`, and keeps its memory. Throws an `Error` with the cause alone.
void parse_event_line(std::string_view line, TracedEvent& event);

/// The line that the commands print for an event: `#7  tick 16  Hit {by: @3:1, damage: 2} to @4:1  sword.cpp:12`.
std::string describe_event(const TracedEvent& event, int indent = 0);

/// Whether `wanted` is true of the target, the sender, or an entity in the fields.
bool mentions_entity(const TracedEvent& event, FunctionRef<bool(Entity)> wanted);

/// The text in one of its fields; empty if there is no such field or it is not text.
std::string text_field(const TracedEvent& event, std::string_view name);

} // namespace reprise::cli
