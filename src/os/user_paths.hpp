#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Recordings and saves are sent to other people, so a path in them has a *private form*, which names no user:
//
//     /home/ada/maps/cave.tmx       ~/maps/cave.tmx
//     /media/ada/stick/cave.tmx     /media/<5d1>/stick/cave.tmx
//     C:\Users\ada\cave.tmx         ~/cave.tmx
//
// The home folder becomes "~". Any other part that may name a user becomes a tag with 12 bits of its hash: enough to
// pick it from its folder again, and too few to tell the name.
namespace reprise {

/// The private form of a path, which may be relative. One that names no user, or is private already, stays as it is,
/// but for Windows' backslashes.
std::string private_path(std::string_view path);

/// The same for a flag's value, if that is an absolute path or names a file that exists. Other text stays as it is.
std::string private_if_path(const std::string& text);

/// What a private path stands for on this machine; any other path stays as it is. A relative one counts from `base`,
/// and stays relative. A tag that fits nothing here is left in it.
std::string local_path(std::string_view path, const std::filesystem::path& base = ".");

} // namespace reprise
