#pragma once

#include <nlohmann/json.hpp>

#include <string_view>

namespace reprise::detail {

/// How deep JSON may nest.
inline constexpr std::size_t max_json_depth = 200;

/// Parses JSON that a person wrote; comments are allowed. Bad syntax, a repeated key or too deep a nesting throws an
/// `Error` that starts with `origin`.
nlohmann::json parse_json(std::string_view text, std::string_view origin);

} // namespace reprise::detail
