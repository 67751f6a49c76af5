#pragma once

#include <string>
#include <string_view>

namespace reprise {

/// `utf8::composed`, for a file's name in a running game. On the web it asks JavaScript, so that a player does not
/// download Unicode's tables.
std::string composed_name(std::string_view name);

} // namespace reprise
