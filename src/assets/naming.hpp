#pragma once

#include <reprise/assets/assets.hpp>

#include <map>

namespace reprise {

/// Whether a file is one of Aseprite's own, which is both a sheet and an image.
bool is_aseprite_source(const AssetInfo& file);

/// Whether a file is of a format that is often the source, or another form, of a file beside it. Adding one must not
/// change what a name means.
bool gives_way(const AssetInfo& file);

/// The handles and inner namespaces of one namespace.
struct NameScope {
    std::map<std::string, const AssetInfo*> handles;
    std::map<std::string, NameScope> folders;
};

/// Gives names to the assets among `files`, which lie in `folder`. Errors and `warnings` are as for `asset_header`.
NameScope name_assets(const std::string& folder, const std::vector<AssetInfo>& files,
                      std::vector<std::string>* warnings);

} // namespace reprise
