#include "assets/mounts.hpp"

#include "assets/load.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"

#include <reprise/core/function_ref.hpp>

#include <algorithm>
#include <filesystem>

namespace reprise {
namespace {

struct MountedPath {
    /// Counts from 1; 0 is the assets folder.
    std::size_t mount = 0;
    std::string prefix{};
    std::filesystem::path rest{};
};

MountedPath split_mount(const std::string& path) {
    const std::size_t slash = path.find('/');
    if (!path.starts_with(':') || slash == std::string::npos) return {.rest = path};
    const auto mount = detail::number_in<std::size_t>(path.substr(1, slash - 1));
    if (!mount) return {.rest = path};
    return {*mount, path.substr(0, slash + 1), path.substr(slash + 1)};
}

/// The path of derived content is made of others, between '#'. This changes each of them.
std::string with_each_part(const std::string& path, FunctionRef<std::string(const std::string&)> change) {
    std::string changed;
    for (std::size_t start = 0; start <= path.size();) {
        const std::size_t end = std::min(path.find('#', start), path.size());
        changed += (start > 0 ? "#" : "") + change(path.substr(start, end - start));
        start = end + 1;
    }
    return changed;
}

} // namespace

std::string Mounts::mount(const std::string& file) {
    const std::filesystem::path path(file);
    std::error_code ignored;
    const std::filesystem::path folder = std::filesystem::absolute(path.parent_path() / ".", ignored);
    const std::string canonical = (std::filesystem::weakly_canonical(folder, ignored) / "").lexically_normal().string();
    auto found = std::ranges::find(external_, canonical, &ExternalFolder::canonical);
    if (found == external_.end())
        found = external_.insert(found, {canonical, open_folder(path.parent_path().string())});
    return fmt::format(":{}/{}", found - external_.begin() + 1, path.filename().string());
}

bool Mounts::is_mounted(const std::string& path) { return !split_mount(path).prefix.empty(); }

bool Mounts::is_outside(const std::string& path) {
    return is_mounted(path) || std::filesystem::path{path}.has_root_path() || path.starts_with("../");
}

std::string Mounts::prefix_of(const std::string& path) { return split_mount(path).prefix; }

std::string Mounts::with_prefix(const std::string& path, const std::string& prefix) {
    return with_each_part(path, [&](const std::string& part) {
        return is_mounted(part) ? prefix + part.substr(prefix_of(part).size()) : part;
    });
}

std::string private_asset_path(const std::string& path) {
    return with_each_part(path, [](const std::string& part) {
        const std::string prefix = Mounts::prefix_of(part);
        return Mounts::is_outside(part) ? prefix + private_path(part.substr(prefix.size())) : part;
    });
}

std::string Mounts::local_form(const std::string& path) const {
    return with_each_part(path, [&](const std::string& part) {
        const std::string prefix = prefix_of(part);
        return prefix + local_path(part.substr(prefix.size()), display(prefix + "."));
    });
}

std::string resolve_asset_path(const std::string& from, std::string_view relative) {
    std::string forward(relative);
    std::ranges::replace(forward, '\\', '/');
    const MountedPath base = split_mount(from);
    const std::string path = (base.rest.parent_path() / forward).lexically_normal().generic_string();
    // What a file names must not pass for the prefix of another folder.
    return (base.prefix.empty() && Mounts::is_mounted(path) ? "./" : base.prefix) + path;
}

std::pair<const FileTree*, std::string> Mounts::locate(const std::string& path) const {
    const MountedPath split = split_mount(path);
    if (split.mount == 0 || split.mount > external_.size()) return {root_.get(), path};
    return {external_[split.mount - 1].tree.get(), split.rest.generic_string()};
}

const detail::FileBytes* Mounts::pinned(const std::string& path) const {
    if (!pins_) return nullptr;
    const auto found = pins_->find(path);
    return found != pins_->end() ? &found->second : nullptr;
}

std::string Mounts::display(const std::string& path) const {
    const auto [tree, place] = locate(path);
    return tree ? tree->display(place) : path;
}

std::optional<FileStamp> Mounts::stamp(const std::string& path) const {
    if (const detail::FileBytes* bytes = pinned(path))
        return *bytes ? std::optional{FileStamp{0, (*bytes)->size()}} : std::nullopt;
    const auto [tree, place] = locate(path);
    return tree ? tree->stamp(place) : std::nullopt;
}

std::string Mounts::read(const std::string& path) const {
    const auto [tree, place] = locate(path);
    if (!stamp(path)) fail("{}: no such file{}", display(path), case_hint(path, path));
    const detail::FileBytes* bytes = pinned(path);
    return bytes ? **bytes : tree->read(place);
}

std::uint64_t Mounts::hash_of(const std::string& path, std::string_view bytes) const {
    const std::uint64_t hash = detail::hash_of_bytes(bytes);
    const auto [tree, place] = locate(path);
    return tree && !pinned(path) ? tree->original_hash(place, hash) : hash;
}

std::vector<FolderEntry> Mounts::entries(const std::string& folder) const {
    const auto [tree, place] = locate(folder);
    return tree ? tree->entries(place) : std::vector<FolderEntry>{};
}

std::optional<std::string> Mounts::find_alike(const std::string& path,
                                              bool (*alike)(std::string_view, std::string_view)) const {
    const MountedPath split = split_mount(path);
    std::filesystem::path found;
    for (const std::filesystem::path& part : split.rest) {
        std::string name = part.string();
        for (const FolderEntry& entry : entries(split.prefix + found.generic_string())) {
            if (alike(entry.name, part.string())) name = entry.name;
            if (entry.name == part.string()) break;
        }
        found /= name;
    }
    const std::string whole = split.prefix + found.generic_string();
    return stamp(whole) ? std::optional{whole} : std::nullopt;
}

std::string Mounts::case_hint(const std::string& path, const std::string& from) const {
    const std::optional<std::string> other = find_alike(path, equal_ignoring_case);
    if (!other) return {};
    const auto relative = split_mount(*other).rest.lexically_proximate(split_mount(from).rest.parent_path());
    return fmt::format("; \"{}\" differs only in case", relative.generic_string());
}

} // namespace reprise
