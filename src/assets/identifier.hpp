#pragma once

#include <string>
#include <string_view>

// The C++ names for a file's or folder's name. Both are in lower case, with one underscore for each run of spaces and
// punctuation. A leading digit gets an underscore before it, a reserved word one after it.
namespace reprise {

/// Of its digits and its Latin letters, without their accents. Empty if it has none.
std::string identifier_for(std::string_view name);

/// Of its letters and digits in any script. An emoji or another symbol that C++ does not allow is spelt by its code, as
/// "u1f600", and so is a name of nothing but punctuation.
std::string unicode_identifier_for(std::string_view name);

} // namespace reprise
