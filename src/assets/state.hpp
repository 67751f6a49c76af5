#pragma once

#include "assets/background.hpp"
#include "assets/cache.hpp"

#include <array>
#include <set>

namespace reprise {

struct Assets::State {
    explicit State(std::shared_ptr<const FileTree> root);

    /// The folder's files. Their kinds are found on first use, since that reads every JSON file.
    const std::vector<AssetInfo>& catalogue();
    /// The files in a folder, or the one file that `folder` is. Throws an `Error` if there are none.
    std::vector<AssetInfo> files_in(std::string_view folder);
    AssetInfo describe(const std::string& path) const;
    detail::AssetLoader& loader_for(AssetKind kind) { return loaders[static_cast<std::size_t>(kind)]; }

    /// Loads `wanted` and all that they refer to. Faults go to `faults`; without it, the first is thrown.
    void load_now(std::vector<AssetInfo> wanted, std::vector<std::string>* faults);
    void load_later(const AssetInfo& file);

    AssetCache cache;
    std::vector<AssetInfo> files;
    bool classified = false;
    std::array<detail::AssetLoader, static_cast<std::size_t>(AssetKind::other) + 1> loaders{};

    std::set<AssetId> to_free;
    std::set<AssetId> awaited;
    LoadProgress progress;
    BackgroundLoader background;
};

} // namespace reprise
