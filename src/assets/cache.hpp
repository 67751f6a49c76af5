#pragma once

#include "assets/load.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/core/function_ref.hpp>

#include <map>
#include <unordered_map>

namespace reprise {

/// A file loaded as one type of content.
struct LoadedAsset {
    detail::AssetLoader loader = nullptr;
    std::shared_ptr<const detail::AnyContent> content{};
    std::vector<detail::Dependency> dependencies{};
    std::vector<std::string> mentioned{};
    std::vector<AssetId> derived{};

    std::size_t memory() const;
};

/// All that is known of one id. It stays when its content is freed.
struct CacheEntry {
    enum class Origin { file, derived, added };

    std::string path{};
    Origin origin = Origin::file;
    /// For derived content: the load that makes it.
    AssetId maker{};
    detail::AssetLoader maker_loader = nullptr;

    std::vector<LoadedAsset> loaded{};
    std::uint32_t revision = 0;

    LoadedAsset* loaded_by(detail::AssetLoader loader);
};

/// Content in memory by id, and the files that it came from.
class AssetCache {
public:
    Mounts mounts;
    const detail::AssetNames* names = nullptr;
    /// Nothing while warnings go to standard error.
    std::optional<std::vector<std::string>> warnings;
    /// Every file that a load has read or looked for.
    std::map<std::string, detail::FileVersion> versions;
    std::map<std::string, detail::ChangedFile> changed_files;
    std::uint64_t file_changes = 0;
    std::uint32_t revision = 0;

    CacheEntry* find(AssetId id);
    /// Nothing if the id is unknown.
    std::string_view path_of(AssetId id) const;
    /// How many paths are known. None is ever forgotten.
    std::size_t path_count() const { return entries_.size(); }
    /// The known paths that begin with `prefix`, sorted.
    std::vector<std::string> paths_in(std::string_view prefix) const;
    /// The entry for a path, which is new if the path is.
    CacheEntry& enter(const std::string& path);

    /// Loads what is not in memory yet, or throws an `Error`.
    LoadedAsset& require(CacheEntry& entry, detail::AssetLoader loader);
    /// Takes in a load that succeeded, in place of any earlier one.
    LoadedAsset& accept(detail::AssetLoad load);
    /// Puts content in place of any of its type.
    LoadedAsset& store(CacheEntry& entry, LoadedAsset asset);
    void free(CacheEntry& entry);
    std::vector<AssetId> reload_changed();

    // Versions of files; see versions.hpp.
    void keep_versions();
    /// In place of those that were pinned. It reloads what was loaded from another version of them.
    void pin(detail::PinnedFiles files);

    std::vector<AssetMemory> memory() const;
    /// Prints a warning, or collects it.
    void warn(const std::string& message);

private:
    bool reload(const CacheEntry& entry, LoadedAsset& asset);
    bool has_changed(detail::Dependency& dependency) const;
    std::vector<AssetId> reload_where(FunctionRef<bool(LoadedAsset&)> is_stale);
    detail::FileVersion read_version(const std::string& path, std::optional<std::uint64_t> hash);
    void note_version(const std::string& path, std::optional<std::uint64_t> hash, bool on_demand);
    /// A loader may only ask whether a file is there, so no later load need tell that it has come.
    void note_appeared(const std::vector<detail::Dependency>& looked_for);
    bool differs_from_pins(const std::vector<detail::Dependency>& dependencies) const;

    std::unordered_map<AssetId, CacheEntry> entries_;
    std::uint64_t kept_size_ = 0;
    bool keeps_versions_ = false;
};

} // namespace reprise
