#include "assets/file_tree.hpp"

#include "core/internal.hpp"
#include "os/internal.hpp"

#include <algorithm>
#include <filesystem>

namespace reprise {
namespace {

namespace fs = std::filesystem;

class DiskFolder final : public FileTree {
public:
    explicit DiskFolder(const fs::path& folder) : shown_(folder), root_(fs::absolute(folder / ".")) {}

    std::string display(const std::string& path) const override {
        return (shown_ / path).lexically_normal().generic_string();
    }

    std::optional<FileStamp> stamp(const std::string& path) const override {
        // There is none of anything but a regular file, so a pipe or a device is never opened.
        const std::optional<FileStatus> status = status_of_file(root_ / path);
        return status ? std::optional{FileStamp{status->modified, status->size}} : std::nullopt;
    }

    std::vector<FolderEntry> entries(const std::string& folder) const override {
        std::vector<FolderEntry> found;
        std::error_code ignored;
        for (const fs::directory_entry& entry : fs::directory_iterator(root_ / folder, ignored)) {
            const bool is_folder = entry.is_directory(ignored);
            if (is_folder || entry.is_regular_file(ignored))
                found.push_back({entry.path().filename().string(), is_folder});
        }
        std::ranges::sort(found, {}, &FolderEntry::name);
        return found;
    }

private:
    std::string read_existing(const std::string& path, std::uint64_t size) const override {
        OpenFile file(root_ / path, OpenFile::Mode::read);
        if (file.error()) fail("{}: cannot read it: {}", display(path), file.error().message());
        std::string bytes = file.read_at(0, size);
        if (bytes.size() != size) fail("{}: cannot read all of it", display(path));
        return bytes;
    }

    fs::path shown_;
    fs::path root_;
};

/// A project may also be saved as .json, like any data file.
bool is_ldtk_project(const FileTree& tree, const std::string& path) {
    if (!tree.stamp(path)) return false;
    if (path.ends_with(".ldtk")) return true;
    try {
        return path.ends_with(".json") && tree.read(path).find("\"jsonVersion\"") != std::string::npos;
    } catch (const Error&) {
        return false;
    }
}

/// LDtk ends a backup's name with the time, such as "_2024-05-01_18-30-00", and at times a reason after that.
bool has_backup_time(std::string_view name) {
    constexpr std::string_view form = "_0000-00-00_00-00-00";
    const auto fits = [](char c, char wanted) { return wanted == '0' ? c >= '0' && c <= '9' : c == wanted; };
    return !std::ranges::search(name, form, fits).empty();
}

/// Whether LDtk wrote this folder as a backup or an export of a project. `parent` is empty or ends in a slash.
bool is_ldtk_output(const FileTree& tree, const std::string& parent, const std::string& name) {
    // A project can send its backups to any folder, and they stay there when that setting changes.
    if (has_backup_time(name)) {
        const std::string folder = parent + name + '/';
        return std::ranges::any_of(
            tree.entries(folder), [&](const FolderEntry& entry) { return is_ldtk_project(tree, folder + entry.name); });
    }
    if (parent.empty() || (name != "backups" && name != "png" && name != "simplified" && name != "tiled")) return false;
    const std::string project = parent.substr(0, parent.size() - 1);
    return is_ldtk_project(tree, project + ".ldtk") || is_ldtk_project(tree, project + ".json");
}

void gather_files(const FileTree& tree, const std::string& folder, int depth, std::vector<std::string>& files) {
    constexpr int deepest = 32;
    if (depth > deepest) {
        fail("{}: folders are nested over {} deep; does a link lead to a folder above it?", tree.display(folder),
             deepest);
    }
    for (const FolderEntry& entry : tree.entries(folder)) {
        if (entry.name.starts_with('.') || entry.name.ends_with('~')) continue;
        if (!entry.is_folder) {
            files.push_back(folder + entry.name);
        } else if (!is_ldtk_output(tree, folder, entry.name)) {
            gather_files(tree, folder + entry.name + '/', depth + 1, files);
        }
    }
}

} // namespace

std::uint64_t FileTree::readable_size(const std::string& path) const {
    const std::optional<FileStamp> found = stamp(path);
    if (!found) fail("{}: no such file", display(path));
    if (found->size > max_file_size)
        fail("{}: the file is larger than the limit of {} MB", display(path), max_file_size >> 20);
    return found->size;
}

std::string FileTree::read(const std::string& path) const { return read_existing(path, readable_size(path)); }

std::vector<std::string> FileTree::all_files() const {
    std::vector<std::string> files;
    gather_files(*this, "", 0, files);
    std::ranges::sort(files);
    return files;
}

std::shared_ptr<const FileTree> open_folder(const std::string& folder) { return std::make_shared<DiskFolder>(folder); }

std::shared_ptr<const FileTree> open_file_tree(const std::string& path) {
    std::error_code ignored;
    if (fs::is_regular_file(path, ignored)) return open_pack(path);
    if (!fs::is_directory(path, ignored)) fail("{}: no such folder or pack of assets", path);
    // Messages should name the file that the user edits, not a link to it.
    return open_folder(fs::is_symlink(path) ? fs::canonical(path).string() : path);
}

} // namespace reprise
