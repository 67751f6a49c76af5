#include "assets/load.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"

#include <xxhash.h>

#include <algorithm>
#include <cctype>
#include <utility>

namespace reprise {
namespace {

std::string placed(const std::string& name, int line, std::string_view message) {
    return line > 0 ? fmt::format("{}:{}: {}", name, line, message) : fmt::format("{}: {}", name, message);
}

/// The asset path that a file means by `relative`. A name on disk may keep its accents apart where the file does not.
std::string sibling_path(const Mounts& mounts, const std::string& from, std::string_view relative) {
    std::string path = resolve_asset_path(from, relative);
    if (utf8::is_ascii(path) || mounts.stamp(path)) return path;
    const auto alike = [](std::string_view a, std::string_view b) { return composed_name(a) == composed_name(b); };
    return mounts.find_alike(path, alike).value_or(path);
}

} // namespace

std::uint64_t detail::hash_of_bytes(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

bool detail::is_lfs_pointer(std::string_view bytes) {
    return bytes.size() < max_lfs_pointer_size && bytes.starts_with("version https://git-lfs");
}

std::string detail::lfs_pointer_advice(std::string_view path) {
    std::string format(path.substr(std::min(without_extension(path).size() + 1, path.size())));
    for (char& c : format) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
    return fmt::format("not a {} file, but a Git LFS pointer to one; install Git LFS and run `git lfs pull`",
                       format.empty() ? "whole" : format);
}

bool asset_file_exists(const AssetSource& source, const std::string& path) {
    return detail::AssetLoad::behind(source).mounts.stamp(path).has_value();
}

void detail::AssetLoad::run() {
    try {
        content = loader(source());
    } catch (const Error& thrown) {
        error = thrown.what();
    } catch (const std::bad_alloc&) {
        error = placed(mounts.display(path), 0, "there is not enough memory to load it");
    } catch (const std::exception& thrown) {
        error = placed(mounts.display(path), 0, thrown.what());
    }
}

AssetSource::AssetSource(detail::AssetLoad& load, std::string path)
    : load_(&load), path_(std::move(path)), name_(load.mounts.display(path_)) {
    // The stamp is taken first, so that a write during the read counts as a change.
    load.dependencies.push_back({path_, load.mounts.stamp(path_)});
    bytes_ = std::make_shared<const std::string>(load.mounts.read(path_));
    load.dependencies.back().hash = load.mounts.hash_of(path_, *bytes_);
    if (detail::is_lfs_pointer(*bytes_)) fail(detail::lfs_pointer_advice(path_));
}

std::string_view AssetSource::text() const { return utf8::without_bom(bytes()); }

bool AssetSource::has_sibling(std::string_view relative) const {
    const std::string path = sibling_path(load_->mounts, path_, relative);
    if (load_->mounts.stamp(path)) return true;
    // Should the file appear, the asset is loaded again.
    load_->dependencies.push_back({.path = path});
    return false;
}

std::string AssetSource::existing(std::string_view relative, std::string_view what, int line) const {
    std::string path = sibling_path(load_->mounts, path_, relative);
    if (has_sibling(relative)) return path;
    fail(fmt::format("{} \"{}\" not found{}", what, relative, load_->mounts.case_hint(path, path_)), line);
}

AssetSource AssetSource::sibling(std::string_view relative, std::string_view what, int line) const {
    return {*load_, existing(relative, what, line)};
}

std::vector<std::string> AssetSource::siblings_in(std::string_view relative) const {
    std::vector<std::string> names;
    for (const FolderEntry& entry : load_->mounts.entries(resolve_asset_path(path_, relative))) {
        if (!entry.is_folder) names.push_back(entry.name);
    }
    return names;
}

AssetId AssetSource::mention(std::string_view relative, std::string_view what, int line) const {
    return asset_id(load_->mentioned.emplace_back(existing(relative, what, line)));
}

AssetId AssetSource::keep(std::string_view label, detail::AssetLoader loader,
                          std::unique_ptr<detail::AnyContent> content) const {
    load_->derived.push_back({fmt::format("{}#{}#{}", load_->path, path_, label), loader, std::move(content)});
    return asset_id(load_->derived.back().path);
}

void AssetSource::warn(std::string_view message, int line) const {
    load_->warnings.push_back(placed(name_, line, message));
}

void AssetSource::fail(std::string_view message, int line) const { throw Error(placed(name_, line, message)); }

} // namespace reprise
