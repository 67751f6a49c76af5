#pragma once

#include <string>
#include <string_view>
#include <vector>

// Reads names out of the signatures of `spell_type` and `spell_values`, as g++ and clang write them.
namespace reprise::detail {

/// The type's name with its namespaces, less unnamed ones and enclosing functions.
std::string spelled_type(std::string_view signature);

/// The field that the one pointer points at.
std::string_view spelled_field(std::string_view signature);

/// For each value, the name of its enumerator, or nothing.
std::vector<std::string_view> spelled_enumerators(std::string_view signature);

/// `name` with every `scope::` left out.
std::string without_scopes(std::string_view name);

} // namespace reprise::detail
