#pragma once

#include "assets/mounts.hpp"

#include <reprise/assets/kind.hpp>

namespace reprise {

/// What a file is for, by its name and, for JSON and XML, by its outermost keys or element.
AssetKind classify(const Mounts& mounts, const std::string& path);

/// Whether the name ends as a MOD, XM, S3M, IT or MPTM file's does.
bool is_tracker_module(std::string_view path);

/// The part of a path after its last slash.
std::string_view file_name_of(std::string_view path);
std::string_view without_extension(std::string_view path);

} // namespace reprise
