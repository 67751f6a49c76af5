#include "replay/reload_log.hpp"

#include <algorithm>
#include <utility>

namespace reprise::detail {

ReloadLog::ReloadLog(std::vector<Reload> reloads) : reloads_(std::move(reloads)) {
    for (const Reload& reload : reloads_) recorded_.insert(reload.path);
}

std::vector<Reload> ReloadLog::update(const Assets& assets, Tick tick) {
    std::vector<Reload> added;
    if (std::exchange(file_changes_, internals(assets).file_changes()) == file_changes_) return added;
    for (const auto& [path, file] : internals(assets).changed_files()) {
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

void ReloadLog::pin(const Assets& assets, Tick tick) { set_pins(assets, PinMode::all, count_up_to(tick)); }

void ReloadLog::pin_first(const Assets& assets) const {
    if (!reloads_.empty()) internals(assets).begin_with(files_after(0));
}

void ReloadLog::pin_recorded(const Assets& assets, Tick tick) {
    // The files that are about to be unpinned must first get their versions for this tick.
    if (pin_mode_ == PinMode::all) pin(assets, tick);
    set_pins(assets, PinMode::recorded, count_up_to(tick));
}

void ReloadLog::unpin(const Assets& assets, Tick tick) {
    if (pin_mode_ == PinMode::none) return;
    pin(assets, tick);
    set_pins(assets, PinMode::none, 0);
}

void ReloadLog::set_pins(const Assets& assets, PinMode mode, std::size_t count) {
    if (reloads_.empty() || (mode == pin_mode_ && count == pinned_count_)) return;
    pin_mode_ = mode;
    pinned_count_ = count;
    PinnedFiles files = files_after(count);
    std::erase_if(files, [&](const auto& file) {
        return mode == PinMode::none || (mode == PinMode::recorded && !recorded_.contains(file.first));
    });
    internals(assets).pin(std::move(files));
}

bool ReloadLog::has_all_of(std::string_view path) const { return files_after(0).contains(std::string{path}); }

std::size_t ReloadLog::count_up_to(Tick tick) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(reloads_, tick, {}, &Reload::tick) - reloads_.begin());
}

PinnedFiles ReloadLog::files_after(std::size_t count) const {
    PinnedFiles files;
    std::set<std::string> incomplete;
    for (std::size_t i = 0; i < reloads_.size(); ++i) {
        const Reload& reload = reloads_[i];
        if (!reload.first || !reload.bytes) {
            incomplete.insert(reload.path);
            continue;
        }
        FileBytes& bytes = files.try_emplace(reload.path, *reload.first).first->second;
        if (i < count) bytes = *reload.bytes;
    }
    for (const std::string& path : incomplete) files.erase(path);
    return files;
}

} // namespace reprise::detail
