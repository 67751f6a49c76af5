#include "assets/editor_files.hpp"

#include "core/internal.hpp"

#include <algorithm>

namespace reprise {
namespace {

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

} // namespace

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

bool defines_tiled_classes(std::string_view path) {
    const std::string_view name = file_name_of(path);
    return name.ends_with(".tiled-project") || equal_ignoring_case(name, "propertytypes.json") ||
           equal_ignoring_case(name, "objecttypes.json") || equal_ignoring_case(name, "objecttypes.xml");
}

} // namespace reprise
