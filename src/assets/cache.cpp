#include "assets/cache.hpp"

#include "core/internal.hpp"

#include <algorithm>
#include <utility>

namespace reprise {

std::size_t LoadedAsset::memory() const {
    if (const std::size_t reported = content->memory()) return reported;
    std::size_t read = 0;
    for (const detail::Dependency& file : dependencies) read += file.stamp ? file.stamp->size : 0;
    return read;
}

LoadedAsset* CacheEntry::loaded_by(detail::AssetLoader loader) {
    const auto found = std::ranges::find(loaded, loader, &LoadedAsset::loader);
    return found == loaded.end() ? nullptr : &*found;
}

CacheEntry* AssetCache::find(AssetId id) {
    const auto found = entries_.find(id);
    return found == entries_.end() ? nullptr : &found->second;
}

std::string_view AssetCache::path_of(AssetId id) const {
    const auto found = entries_.find(id);
    return found == entries_.end() ? std::string_view{} : found->second.path;
}

std::vector<std::string> AssetCache::paths_in(std::string_view prefix) const {
    std::vector<std::string> paths;
    for (const auto& [id, entry] : entries_) {
        if (entry.path.starts_with(prefix)) paths.push_back(entry.path);
    }
    std::ranges::sort(paths);
    return paths;
}

CacheEntry& AssetCache::enter(const std::string& path) {
    CacheEntry& entry = entries_.try_emplace(asset_id(path), CacheEntry{.path = path}).first->second;
    if (entry.path != path) fail("the assets \"{}\" and \"{}\" have the same id; rename one", entry.path, path);
    return entry;
}

LoadedAsset& AssetCache::require(CacheEntry& entry, detail::AssetLoader loader) {
    if (LoadedAsset* asset = entry.loaded_by(loader)) return *asset;
    if (entry.origin == CacheEntry::Origin::file) {
        detail::AssetLoad load{.mounts = mounts, .path = entry.path, .loader = loader, .names = names};
        load.run();
        if (!load.content) throw Error(load.error);
        return accept(std::move(load));
    }
    if (entry.origin == CacheEntry::Origin::derived) require(*find(entry.maker), entry.maker_loader);
    if (LoadedAsset* asset = entry.loaded_by(loader)) return *asset;
    fail("the asset \"{}\" has no file, and holds no content of the type asked for", entry.path);
}

LoadedAsset& AssetCache::accept(detail::AssetLoad load) {
    // A load in the background may have begun before a file was pinned.
    if (differs_from_pins(load.dependencies)) {
        detail::AssetLoad again{.mounts = mounts, .path = load.path, .loader = load.loader, .names = names};
        again.run();
        if (again.content) load = std::move(again);
    }
    for (const std::string& warning : load.warnings) warn(warning);
    for (const std::string& path : load.mentioned) enter(path);
    const bool on_demand = enter(load.path).loaded_by(load.loader) == nullptr;
    for (const detail::Dependency& file : load.dependencies) {
        if (!mounts.pinned(file.path)) note_version(file.path, file.hash, on_demand);
    }
    std::vector<AssetId> derived;
    for (detail::DerivedContent& made : load.derived) {
        CacheEntry& entry = enter(made.path);
        entry.origin = CacheEntry::Origin::derived;
        entry.maker = asset_id(load.path);
        entry.maker_loader = load.loader;
        store(entry, {.loader = made.loader, .content = std::move(made.content)});
        derived.push_back(asset_id(made.path));
    }
    return store(enter(load.path), {load.loader, std::move(load.content), std::move(load.dependencies),
                                    std::move(load.mentioned), std::move(derived)});
}

LoadedAsset& AssetCache::store(CacheEntry& entry, LoadedAsset asset) {
    LoadedAsset* earlier = entry.loaded_by(asset.loader);
    if (!earlier) return entry.loaded.emplace_back(std::move(asset));
    entry.revision = ++revision;
    return *earlier = std::move(asset);
}

void AssetCache::free(CacheEntry& entry) {
    if (entry.loaded.empty() || entry.origin == CacheEntry::Origin::added) return;
    for (const LoadedAsset& asset : std::exchange(entry.loaded, {})) {
        for (const AssetId derived : asset.derived) free(*find(derived));
    }
    entry.revision = ++revision;
}

bool AssetCache::has_changed(detail::Dependency& dependency) const {
    const std::optional<FileStamp> stamp = mounts.stamp(dependency.path);
    if (std::exchange(dependency.stamp, stamp) == stamp) return false;
    try {
        return mounts.hash_of(dependency.path, mounts.read(dependency.path)) != dependency.hash;
    } catch (const Error&) {
        return true; // The reload will meet the same error, and report it.
    }
}

bool AssetCache::reload(const CacheEntry& entry, LoadedAsset& asset) {
    detail::AssetLoad load{.mounts = mounts, .path = entry.path, .loader = asset.loader, .names = names};
    load.run();
    if (load.content) {
        note_appeared(asset.dependencies);
        accept(std::move(load));
        return true;
    }
    warn(load.error + "; the last good version stays");
    // The fix will come in one of the files that this attempt met.
    asset.dependencies = std::move(load.dependencies);
    return false;
}

std::vector<AssetId> AssetCache::reload_changed() {
    return reload_where([&](LoadedAsset& asset) {
        return std::ranges::any_of(asset.dependencies, [&](detail::Dependency& file) { return has_changed(file); });
    });
}

std::vector<AssetId> AssetCache::reload_where(FunctionRef<bool(LoadedAsset&)> is_stale) {
    std::vector<std::pair<std::string, detail::AssetLoader>> stale;
    for (auto& [id, entry] : entries_) {
        for (LoadedAsset& asset : entry.loaded) {
            if (is_stale(asset)) stale.emplace_back(entry.path, asset.loader);
        }
    }
    std::ranges::stable_sort(stale, {}, &decltype(stale)::value_type::first);

    std::vector<AssetId> reloaded;
    for (const auto& [path, loader] : stale) {
        CacheEntry& entry = enter(path);
        if (!reload(entry, *entry.loaded_by(loader))) continue;
        if (reloaded.empty() || reloaded.back() != asset_id(path)) reloaded.push_back(asset_id(path));
    }
    return reloaded;
}

std::vector<AssetMemory> AssetCache::memory() const {
    std::vector<AssetMemory> all;
    for (const auto& [id, entry] : entries_) {
        if (entry.loaded.empty()) continue;
        AssetMemory& held = all.emplace_back(AssetMemory{entry.path});
        for (const LoadedAsset& asset : entry.loaded) held.bytes += asset.memory();
    }
    std::ranges::sort(all, {}, &AssetMemory::path);
    return all;
}

void AssetCache::warn(const std::string& message) {
    if (warnings) {
        warnings->push_back(message);
    } else {
        std::fprintf(stderr, "warning: %s\n", message.c_str());
    }
}

} // namespace reprise
