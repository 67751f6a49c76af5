#include "replay/reload_log.hpp"

#include "assets/inside.hpp"

#include <algorithm>
#include <utility>

namespace reprise::detail {

std::vector<Reload> ReloadLog::update(const Assets& assets, Tick tick) {
    std::vector<Reload> added;
    if (std::exchange(file_changes_, inside(assets).file_changes()) == file_changes_) return added;
    for (const auto& [path, file] : inside(assets).changed_files()) {
        const bool is_noted = has_noted(path, file, tick);
        seen_[path] = file.now.hash;
        if (is_noted) continue;
        // An asset that was loaded on demand was not in memory before, so the last tick saw this version or none.
        const Tick from = file.on_demand && tick > 0 ? tick - 1 : tick;
        added.push_back({from, path, file.first.bytes, file.now.bytes});
        reloads_.insert(reloads_.begin() + static_cast<std::ptrdiff_t>(count_up_to(from)), added.back());
        pinned_count_.reset();
    }
    return added;
}

bool ReloadLog::has_noted(const std::string& path, const ChangedFile& file, Tick tick) const {
    const PinnedFiles files = files_after(count_up_to(tick));
    if (const auto kept = files.find(path); kept != files.end()) return version_of(kept->second).hash == file.now.hash;
    const auto seen = seen_.find(path);
    return (seen != seen_.end() ? seen->second : file.first.hash) == file.now.hash;
}

void ReloadLog::cut(Tick tick) {
    reloads_.resize(count_up_to(tick));
    seen_.clear();
    file_changes_ = 0;
}

void ReloadLog::pin(const Assets& assets, Tick tick) {
    if (reloads_.empty()) return;
    is_pinned_ = true;
    const std::size_t count = count_up_to(tick);
    if (std::exchange(pinned_count_, count) != count) inside(assets).pin(files_after(count));
}

void ReloadLog::pin_first(const Assets& assets) {
    if (reloads_.empty()) return;
    is_pinned_ = true;
    pinned_count_ = 0;
    inside(assets).begin_with(files_after(0));
}

void ReloadLog::unpin(const Assets& assets) {
    pinned_count_.reset();
    if (std::exchange(is_pinned_, false)) inside(assets).pin({});
}

bool ReloadLog::has_all_of(std::string_view path) const {
    bool has_any = false;
    for (const Reload& reload : reloads_) {
        if (reload.path != path) continue;
        if (!reload.first || !reload.bytes) return false;
        has_any = true;
    }
    return has_any;
}

std::size_t ReloadLog::count_up_to(Tick tick) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(reloads_, tick, {}, &Reload::tick) - reloads_.begin());
}

PinnedFiles ReloadLog::files_after(std::size_t count) const {
    std::map<std::string, std::optional<FileBytes>> versions;
    for (std::size_t i = 0; i < reloads_.size(); ++i) {
        std::optional<FileBytes>& version = versions.try_emplace(reloads_[i].path, reloads_[i].first).first->second;
        if (i < count) version = reloads_[i].bytes;
    }
    PinnedFiles files;
    for (const auto& [path, version] : versions) {
        if (version) files[path] = *version;
    }
    return files;
}

} // namespace reprise::detail
