#pragma once

#include "assets/cache.hpp"
#include "assets/generated_images.hpp"
#include "os/internal.hpp"

#include <array>
#include <mutex>
#include <set>
#include <utility>

namespace reprise {

/// Runs loads in order on a thread of its own.
class BackgroundLoader {
public:
    void start(detail::AssetLoad load) {
        worker_.post([this, pending = std::make_shared<detail::AssetLoad>(std::move(load))] {
            pending->run();
            const std::scoped_lock lock(mutex_);
            finished_.push_back(std::move(*pending));
        });
    }

    std::vector<detail::AssetLoad> take_finished() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(finished_, {});
    }

private:
    std::mutex mutex_;
    std::vector<detail::AssetLoad> finished_;
    /// Last, so that it is joined before the rest goes.
    WorkerThread worker_;
};

struct Assets::State final : detail::AssetNames {
    explicit State(std::shared_ptr<const FileTree> root);

    std::string name_of(AssetId id) const override;
    AssetId id_of(std::string_view name, std::string_view content) const override;
    AssetId find(std::string_view name, AssetKind kind) const;

    /// The folder's files. Their kinds are found on first use, since that reads every JSON file.
    const std::vector<AssetInfo>& classified_files() const;
    /// The files in a folder, or the one file that `folder` is. Throws an `Error` if there are none.
    std::vector<AssetInfo> files_in(std::string_view folder);
    AssetInfo describe(const std::string& path) const;
    detail::AssetLoader& loader_for(AssetKind kind) { return loaders[static_cast<std::size_t>(kind)]; }

    /// Loads `wanted` and all that they refer to. Errors go to `errors`; without it, the first is thrown.
    void load_now(std::vector<AssetInfo> wanted, std::vector<std::string>* errors);
    void load_later(const AssetInfo& file);

    /// Mounts a file on disk, and returns its asset path. An `Error` calls it `shown`.
    std::string open(const std::string& file, const std::string& shown);
    /// The same for a file that a save or a recording names.
    std::string reopen(const std::string& saved);

    AssetCache cache;
    GeneratedImages generated;
    std::unique_ptr<detail::AnyContent> text_cache;
    std::unique_ptr<detail::AnyContent> catalog_index;
    /// The opened files as private paths, and the asset path of each.
    std::vector<std::string> opened, opened_paths;
    /// The files that the command line names, and those of them that `reopen` has taken for another.
    std::vector<std::string> offered, substitutes;
    mutable std::vector<AssetInfo> files;
    mutable bool classified = false;
    std::array<detail::AssetLoader, static_cast<std::size_t>(AssetKind::other) + 1> loaders{};

    std::set<AssetId> to_free;
    std::set<AssetId> pending;
    LoadProgress progress;
    BackgroundLoader background;
};

} // namespace reprise
