// The part of Assets that loads and frees whole folders.
#include "assets/loader_support.hpp"
#include "assets/state.hpp"
#include "core/internal.hpp"

#include <ranges>

namespace reprise {

std::vector<AssetInfo> Assets::State::files_in(std::string_view folder) {
    if (folder.ends_with('/')) folder.remove_suffix(1);
    if (folder.empty()) return classified_files();
    const std::string prefix = std::string(folder) + '/';
    std::vector<AssetInfo> found;
    for (const AssetInfo& file : classified_files()) {
        if (file.path == folder || file.path.starts_with(prefix)) found.push_back(file);
    }
    if (!found.empty()) return found;
    if (cache.find(asset_id(folder))) return {describe(std::string(folder))};
    const auto folder_of = [](const AssetInfo& file) { return file.path.substr(0, file.path.rfind('/')); };
    fail("no assets in \"{}\"{}", folder, nearest_hint(folder, files, folder_of));
}

void Assets::State::load_now(std::vector<AssetInfo> wanted, std::vector<std::string>* errors) {
    std::set<std::string> seen, reported;
    for (const AssetInfo& file : wanted) seen.insert(file.path);
    for (std::size_t next = 0; next < wanted.size(); ++next) {
        const AssetInfo file = wanted[next];
        to_free.erase(file.id);
        if (!loader_for(file.kind)) continue;
        try {
            for (const std::string& path : cache.require(cache.enter(file.path), loader_for(file.kind)).mentioned) {
                if (seen.insert(path).second) wanted.push_back(describe(path));
            }
        } catch (const Error& error) {
            if (!errors) throw;
            for (const auto part : std::views::split(std::string_view(error.what()), detail::error_separator)) {
                // A broken tileset fails every map that uses it, in the same words.
                const std::string message(part.begin(), part.end());
                if (reported.insert(message).second) errors->push_back(message);
            }
        }
    }
}

void Assets::State::load_later(const AssetInfo& file) {
    to_free.erase(file.id);
    const detail::AssetLoader loader = loader_for(file.kind);
    if (!loader || cache.enter(file.path).loaded_by(loader) || !pending.insert(file.id).second) return;
    ++progress.total;
    background.start({.mounts = cache.mounts, .path = file.path, .loader = loader});
}

void Assets::support(AssetKind kind, detail::AssetLoader loader) {
    if (kind != AssetKind::other) state_->loader_for(kind) = loader;
}

void Assets::load(std::string_view folder) const {
    std::vector<AssetInfo> files = state_->files_in(folder);
    // A file that is asked for by its own name is in use. Of a folder, the game may never use the broken one.
    const bool is_one_file = files.size() == 1 && files.front().path == folder;
    std::vector<std::string> errors;
    state_->load_now(std::move(files), is_one_file ? nullptr : &errors);
    for (const std::string& error : errors) state_->cache.warn(error);
}

std::vector<std::string> Assets::check() const {
    std::vector<std::string> errors;
    state_->load_now(list(), &errors);
    return errors;
}

void Assets::load_in_background(std::string_view folder) const {
    if (state_->progress.finished()) state_->progress = {};
    for (const AssetInfo& file : state_->files_in(folder)) state_->load_later(file);
}

void Assets::release(std::string_view folder) const {
    for (const AssetInfo& file : state_->files_in(folder)) state_->to_free.insert(file.id);
}

void Assets::update() {
    State& state = *state_;
    for (const AssetId id : state.to_free) {
        state.pending.erase(id);
        state.cache.free(*state.cache.find(id));
    }
    state.to_free.clear();

    if (state.progress.finished()) return;
    for (detail::AssetLoad& load : state.background.take_finished()) {
        ++state.progress.done;
        const bool still_wanted = state.pending.erase(asset_id(load.path)) > 0;
        if (!still_wanted || !load.content) continue;
        CacheEntry& entry = state.cache.enter(load.path);
        const LoadedAsset* asset = entry.loaded_by(load.loader);
        if (!asset) asset = &state.cache.accept(std::move(load));
        for (const std::string& path : asset->mentioned) state.load_later(state.describe(path));
    }
}

LoadProgress Assets::progress() { return state_->progress; }

} // namespace reprise
