#pragma once

#include <reprise/assets/assets.hpp>
#include <reprise/core/detail/type_info.hpp>

#include <string>

// Where a game's assets are found, and every kind of them that the engine can load.
namespace reprise {

/// The assets in `path`, or if that is empty those beside the program; there may be none. Nothing is loaded yet.
Assets find_assets(const std::string& path);

/// `Assets::open` for a type of handle that is known only at run time.
AssetId open_asset(const Assets& assets, const detail::TypeInfo& handle, const std::string& file);

} // namespace reprise
