#pragma once

#include <reprise/core/asset.hpp>

#include <initializer_list>

namespace reprise::detail {

/// Notes the paths behind a generated header's handles, during static initialisation. A handle is only a hash, and
/// this is how the message for a file that has gone missing can name it.
bool note_asset_paths(std::initializer_list<const char*> paths);

} // namespace reprise::detail
