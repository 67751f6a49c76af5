// The part of Assets that opens files from outside the assets folder, and finds them again for a save or a recording.
#include "assets/assets_internals.hpp"
#include "assets/state.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"

#include <algorithm>
#include <filesystem>

namespace reprise {
namespace {

bool is_file_on_disk(const std::string& file) {
    std::error_code unknown;
    return std::filesystem::is_regular_file(file, unknown);
}

/// Whether `wanted`, which may be private, has the name of `file`.
bool has_file_name_of(const std::string& wanted, const std::filesystem::path& file) {
    return local_path(std::filesystem::path{wanted}.filename().string(), file.parent_path()) == file.filename();
}

bool have_same_bytes(const std::string& one, const std::string& other) {
    Mounts mounts;
    return mounts.read(mounts.mount(one)) == mounts.read(mounts.mount(other));
}

} // namespace

std::string Assets::State::open(const std::string& file, const std::string& shown) {
    // A file that is not there must not use up a mount's number, which is part of later ids.
    Mounts mounts = cache.mounts;
    std::string path = mounts.mount(file);
    if (!mounts.stamp(path)) {
        fail("{}: {}{}", shown, mounts.entries(path).empty() ? "no such file" : "this is a folder, not a file",
             mounts.case_hint(path, path));
    }
    cache.mounts = std::move(mounts);
    cache.enter(path);
    if (std::ranges::count(opened_paths, path) == 0) {
        opened_paths.push_back(path);
        opened.push_back(private_path(std::filesystem::absolute(file).lexically_normal().string()));
    }
    return path;
}

std::string Assets::State::reopen(const std::string& saved) {
    const std::string file = local_path(saved);
    for (const std::string& given : offered) {
        if (!has_file_name_of(file, given) || (is_file_on_disk(file) && !have_same_bytes(file, given))) continue;
        if (std::ranges::count(substitutes, given) == 0) substitutes.push_back(given);
        return open(given, private_path(given));
    }
    // The message may end up in an event, and so in a save.
    return open(file, private_path(saved));
}

AssetId Assets::mount(const std::string& file) const {
    std::string found = local_path(file);
    for (const std::string& substitute : state_->substitutes) {
        if (!has_file_name_of(found, substitute)) continue;
        if (!is_file_on_disk(found) || have_same_bytes(found, substitute)) found = substitute;
    }
    return asset_id(state_->open(found, found));
}

namespace detail {

const std::vector<std::string>& AssetsInternals::opened() const { return assets.state_->opened; }

void AssetsInternals::offer(const std::string& file) const {
    if (is_file_on_disk(file))
        assets.state_->offered.push_back(std::filesystem::absolute(file).lexically_normal().string());
}

void AssetsInternals::reopen(const std::string& file) const { assets.state_->reopen(file); }

std::vector<OpenedFile> AssetsInternals::opened_files() const {
    const Assets::State& state = *assets.state_;
    std::vector<OpenedFile> files;
    for (std::size_t i = 0; i < state.opened.size(); ++i) {
        OpenedFile& file = files.emplace_back(OpenedFile{state.opened[i]});
        for (const std::string& path : state.cache.paths_in(Mounts::prefix_of(state.opened_paths[i])))
            file.assets.push_back(private_asset_path(path));
    }
    return files;
}

std::map<AssetId, AssetId> AssetsInternals::reopen(const OpenedFile& file) const {
    Assets::State& state = *assets.state_;
    const std::string prefix = Mounts::prefix_of(state.reopen(file.file));
    std::map<AssetId, AssetId> all;
    for (const std::string& saved : file.assets) {
        if (!Mounts::is_mounted(saved)) continue;
        const std::string path = state.cache.mounts.local_form(Mounts::with_prefix(saved, prefix));
        state.cache.enter(path);
        all[asset_id(Mounts::with_prefix(path, Mounts::prefix_of(saved)))] = asset_id(path);
    }
    return all;
}

std::vector<OpenedFile> with_own_asset_paths(const std::vector<std::string>& files) {
    Mounts mounts;
    std::vector<OpenedFile> all;
    all.reserve(files.size());
    for (const std::string& file : files) all.push_back({file, {mounts.mount(local_path(file))}});
    return all;
}

} // namespace detail
} // namespace reprise
