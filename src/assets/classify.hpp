#pragma once

#include "assets/mounts.hpp"
#include "assets/paths.hpp"

#include <reprise/assets/kind.hpp>

namespace reprise {

/// What a file is for, by its name and, for JSON and XML, by its outermost keys or element.
AssetKind classify(const Mounts& mounts, const std::string& path);

} // namespace reprise
