#pragma once

#include <string_view>

namespace reprise::detail {

/// Where `word` first stands as a whole name in GLSL that has no comments, or `npos`.
std::size_t find_name(std::string_view code, std::string_view word, std::size_t from = 0);

} // namespace reprise::detail
