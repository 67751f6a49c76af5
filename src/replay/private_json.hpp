#pragma once

#include <string>
#include <string_view>

// An injection's JSON may hold a path, as a stored value or in a message. The game gets it as it is; the recording
// gets its private form (os/user_paths.hpp), between two bytes that no JSON has.
namespace reprise::detail {

/// `json` with each absolute path that names a user in its private form. A path runs to the end of its string.
std::string with_private_paths(std::string_view json);
/// Undoes that, for this machine.
std::string with_local_paths(std::string_view json);

} // namespace reprise::detail
