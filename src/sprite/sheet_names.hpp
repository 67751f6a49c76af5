#pragma once

#include <array>
#include <optional>
#include <string_view>

// The parts of a frame's name, such as "hero/walk_02.png".
namespace reprise::detail {

/// The name without its extension. Unlike a file's, that is all letters, as "walk.2" has none.
std::string_view frame_stem(std::string_view name);

/// What else a frame may be called: its name without the extension, without the folders, and without both.
std::array<std::string_view, 3> short_frame_names(std::string_view name);

struct NumberedName {
    /// What comes before the number, without the punctuation between them.
    std::string_view base{};
    std::optional<int> number{};
};

/// Splits a stem such as "walk_02", "walk2", "walk/2" or "walk (2)".
NumberedName split_frame_number(std::string_view stem);

} // namespace reprise::detail
