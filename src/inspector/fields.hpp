#pragma once

#include "inspector/desk.hpp"

// Any described value as a tree of names and values.
namespace reprise::inspector {

/// Whether it is a struct that fits on a line: a point, a rectangle or a colour.
bool is_one_line(const detail::TypeInfo& type);

/// A larger struct's fields each get a line; any other value gets one, with `name`.
void show_fields(Desk& desk, std::string_view name, const detail::TypeInfo& type, const void* value);

/// The same with a widget for each field, while the run takes edits.
void edit_fields(Desk& desk, const EditTarget& target);

} // namespace reprise::inspector
