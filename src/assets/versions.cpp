// The part of the cache that keeps and pins the versions of files.
#include "assets/versions.hpp"

#include "assets/cache.hpp"

#include <reprise/core/error.hpp>

#include <algorithm>
#include <filesystem>
#include <utility>

namespace reprise {

detail::FileVersion detail::version_of(FileBytes bytes) {
    return {bytes ? std::optional{hash_of_bytes(*bytes)} : std::nullopt, std::move(bytes)};
}

void AssetCache::keep_versions() {
    if (std::exchange(keeps_versions_, true)) return;
    for (auto& [path, version] : versions) {
        if (!version.bytes) version = read_version(path, version.hash);
    }
}

detail::FileVersion AssetCache::read_version(const std::string& path, std::optional<std::uint64_t> hash) {
    if (!hash) return detail::version_of(nullptr);
    if (const detail::FileBytes* pinned = mounts.pinned(path)) return detail::version_of(*pinned);
    if (!keeps_versions_) return {hash};
    // This fails for a file in a pack, which cannot change.
    std::error_code not_on_disk;
    const std::uint64_t size = std::filesystem::file_size(mounts.display(path), not_on_disk);
    if (not_on_disk || size > detail::max_kept_file_size || kept_size_ + size > detail::max_kept_total_size)
        return {hash};
    try {
        detail::FileVersion version = detail::version_of(std::make_shared<const std::string>(mounts.read(path)));
        if (version.hash != hash) return {hash};
        kept_size_ += size;
        return version;
    } catch (const Error&) {
        return {hash};
    }
}

void AssetCache::note_version(const std::string& path, std::optional<std::uint64_t> hash, bool on_demand) {
    const auto [known, is_new] = versions.try_emplace(path);
    if (!is_new && known->second.hash == hash) return;
    const detail::FileVersion before = std::exchange(known->second, read_version(path, hash));
    if (is_new) return;
    detail::ChangedFile& changed = changed_files.try_emplace(path, detail::ChangedFile{before}).first->second;
    changed.now = known->second;
    changed.on_demand = on_demand;
    ++file_changes;
}

void AssetCache::note_appeared(const std::vector<detail::Dependency>& looked_for) {
    for (const detail::Dependency& file : looked_for) {
        if (file.hash || !mounts.stamp(file.path)) continue;
        try {
            note_version(file.path, mounts.hash_of(file.path, mounts.read(file.path)), false);
        } catch (const Error& error) {
            warn(error.what());
        }
    }
}

bool AssetCache::differs_from_pins(const std::vector<detail::Dependency>& dependencies) const {
    return std::ranges::any_of(dependencies, [&](const detail::Dependency& file) {
        return mounts.pinned(file.path) && versions.at(file.path).hash != file.hash;
    });
}

void AssetCache::pin(detail::PinnedFiles files) {
    for (const auto& [path, bytes] : files) {
        const detail::FileVersion version = detail::version_of(bytes);
        const detail::FileVersion before = std::exchange(versions.try_emplace(path, version).first->second, version);
        detail::ChangedFile& changed = changed_files.try_emplace(path, detail::ChangedFile{before}).first->second;
        changed.now = version;
        changed.on_demand = false;
        if (bytes) enter(path);
    }
    ++file_changes;
    mounts.pin(std::move(files));
    reload_where([&](LoadedAsset& asset) { return differs_from_pins(asset.dependencies); });
}

} // namespace reprise
