#include "assets/tools.hpp"

#include "assets/load.hpp"
#include "assets/paths.hpp"
#include "assets/zip.hpp"
#include "core/internal.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace reprise {
namespace {

/// Tiled's project often lies above the assets folder. A zip cannot hold "../", so a hidden folder stands for that.
constexpr std::string_view folder_above = "../", packed_folder_above = ".above/";

/// Under this hidden folder, a converted file has a note of two hashes: its own, and its original's. With the first, a
/// file that someone has replaced since does not pass for the original.
constexpr std::string_view conversion_notes = ".converted/";

std::string conversion_note(std::uint64_t hash, std::uint64_t original) {
    return fmt::format("{:016x} {:016x}", hash, original);
}

/// A path with each `from` at its start replaced, if it is that of a Tiled project.
std::string with_project_moved(std::string_view path, std::string_view from, std::string_view to) {
    std::string start;
    if (defines_tiled_classes(path))
        for (; path.starts_with(from); path.remove_prefix(from.size())) start += to;
    return start.append(path);
}

/// An entry's name with forward slashes, and with no empty, "." or ".." part. Nothing if it leads outside the pack.
std::optional<std::string> path_in_pack(std::string_view name) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start <= name.size();) {
        const std::string_view part = name.substr(start, name.find_first_of("/\\", start) - start);
        start += part.size() + 1;
        if (part == "..") {
            if (parts.empty()) return std::nullopt;
            parts.pop_back();
        } else if (!part.empty() && part != ".") {
            parts.push_back(part);
        }
    }
    return fmt::to_string(fmt::join(parts, "/"));
}

class ZipPack final : public FileTree {
public:
    explicit ZipPack(const std::string& file) : name_(file), zip_(file) {
        for (const ZipEntry& entry : zip_.entries()) {
            if (entry.name.ends_with('/') || entry.name.ends_with('\\')) continue;
            const std::optional<std::string> path = path_in_pack(entry.name);
            if (!path) fail("{}: the name {:?} leads outside the pack", name_, entry.name);
            // The second is where macOS keeps its notes on the files.
            if (path->empty() || path->starts_with("__MACOSX/")) continue;
            if (path->starts_with(conversion_notes))
                notes_[path->substr(conversion_notes.size())] = &entry;
            else
                files_[with_project_moved(*path, packed_folder_above, folder_above)] = &entry;
        }
    }

    std::string display(const std::string& path) const override { return name_ + '/' + path; }

    std::optional<FileStamp> stamp(const std::string& path) const override {
        const auto found = files_.find(path);
        if (found == files_.end()) return std::nullopt;
        return FileStamp{.size = found->second->size};
    }

    std::vector<FolderEntry> entries(const std::string& folder) const override {
        std::string prefix = folder == "." || folder == "./" ? "" : folder;
        if (!prefix.empty() && !prefix.ends_with('/')) prefix += '/';
        std::vector<FolderEntry> found;
        for (auto at = files_.lower_bound(prefix); at != files_.end() && at->first.starts_with(prefix); ++at) {
            const std::size_t slash = at->first.find('/', prefix.size());
            const std::string name = at->first.substr(prefix.size(), slash - prefix.size());
            if (found.empty() || found.back().name != name) found.push_back({name, slash != std::string::npos});
        }
        std::ranges::sort(found, {}, &FolderEntry::name);
        return found;
    }

    std::uint64_t original_hash(const std::string& path, std::uint64_t hash) const override {
        constexpr std::size_t digits = 16;
        const auto found = notes_.find(path);
        if (found == notes_.end() || found->second->size != 2 * digits + 1) return hash;
        const std::string note = zip_.read(*found->second, display(found->second->name));
        const std::uint64_t original = detail::number_in<std::uint64_t>(note.substr(digits + 1), 16).value_or(hash);
        return note == conversion_note(hash, original) ? original : hash;
    }

private:
    std::string read_existing(const std::string& path, std::uint64_t) const override {
        return zip_.read(*files_.at(path), display(path));
    }

    std::string name_;
    ZipReader zip_;
    std::map<std::string, const ZipEntry*> files_, notes_;
};

} // namespace

std::shared_ptr<const FileTree> open_pack(const std::string& file) { return std::make_shared<ZipPack>(file); }

void with_pinned_source(const AssetSource& neighbor, detail::PinnedFiles files, const std::string& path,
                        FunctionRef<void(const AssetSource&)> use) {
    detail::AssetLoad load{.mounts = detail::AssetLoad::behind(neighbor).mounts, .path = path};
    load.mounts.pin(std::move(files));
    use(load.source());
}

AssetKind classify(const AssetSource& source) {
    return classify(detail::AssetLoad::behind(source).mounts, source.path());
}

void expect_packable(const FileTree& tree, const std::vector<std::string>& paths) {
    constexpr std::size_t most_files = 65534;
    if (paths.size() > most_files) {
        fail("{}: a pack holds {} files at most, not {}", tree.display(""), most_files, paths.size());
    }
    for (const std::string& path : paths) {
        tree.readable_size(path);
        if (path.find('\\') != std::string::npos) {
            fail("{}: in a zip, a backslash separates folders; rename the file", tree.display(path));
        }
    }
}

void write_pack(const FileTree& tree, const std::vector<std::string>& paths, const std::string& file,
                FunctionRef<std::optional<std::string>(std::size_t)> convert) {
    expect_packable(tree, paths);
    ZipWriter zip(file);
    for (std::size_t index = 0; index < paths.size(); ++index) {
        const std::string& path = paths[index];
        const std::optional<std::string> converted = convert(index);
        const std::string original = tree.read(path);
        zip.add(with_project_moved(path, folder_above, packed_folder_above), converted ? *converted : original);
        if (!converted) continue;
        if (converted->size() > max_file_size)
            fail("{}: converted, it is larger than the limit of {} MB", tree.display(path), max_file_size >> 20);
        zip.add(std::string(conversion_notes) + path,
                conversion_note(detail::hash_of_bytes(*converted), detail::hash_of_bytes(original)));
    }
    zip.finish();
}

} // namespace reprise
