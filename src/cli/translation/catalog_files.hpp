#pragma once

#include "assets/internal.hpp"
#include "catalog/internal.hpp"

namespace reprise::cli {

/// The assets that are meant as catalogs, by path. A `.po` file that cannot even be read is among them.
inline std::vector<AssetInfo> catalog_files(const Assets& assets) {
    std::vector<AssetInfo> files;
    for (const AssetInfo& file : assets.list()) {
        if (!detail::may_be_catalog(file.path)) continue;
        bool is_meant = detail::is_po_file(file.path);
        if (!is_meant) {
            try {
                detail::internals(assets).with_source(
                    file.path, [&](const AssetSource& source) { is_meant = detail::is_catalog(source); });
            } catch (const Error&) {
                continue; // `unusable_files` tells of it.
            }
        }
        if (is_meant) files.push_back(file);
    }
    return files;
}

} // namespace reprise::cli
