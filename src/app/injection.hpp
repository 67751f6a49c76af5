#pragma once

#include <reprise/core/json.hpp>
#include <reprise/world/input_frame.hpp>

namespace reprise {

/// Input that sends `event`.
template <class Event>
Injection event_injection(const Event& event) {
    return {.type = std::string{detail::type_of<Event>().name}, .json = to_json(event)};
}

/// Input that sets the fields of game-wide state that `json` names.
inline Injection state_injection(const detail::TypeInfo& type, std::string json) {
    return {.kind = Injection::Kind::state, .type = std::string{type.name}, .json = std::move(json)};
}

} // namespace reprise
