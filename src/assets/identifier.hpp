#pragma once

#include <string>
#include <string_view>

namespace reprise {

/// The C++ name for a file's or folder's name: lower case, Latin letters without their accents, and one underscore
/// for each run of other signs. A leading digit gets an underscore before it, a reserved word one after it.
/// Empty if the name has no Latin letter or digit.
std::string identifier_for(std::string_view name);

} // namespace reprise
