#include "app/internal.hpp"
#include "assets/internal.hpp"
#include "cli/commands.hpp"
#include "cli/convert.hpp"
#include "cli/progress.hpp"
#include "core/internal.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

namespace reprise::cli {
namespace {

struct PackRequest {
    std::string folder;
    std::string output;
    std::optional<PackTarget> target;
};

bool lies_within(const std::filesystem::path& file, const std::filesystem::path& folder) {
    const std::filesystem::path way = relative(absolute(file), folder);
    return !way.empty() && *way.begin() != "..";
}

/// The folder's files, and the Tiled project above it if a map uses one.
std::vector<std::string> files_to_pack(const std::string& folder, const FileTree& tree, Assets& assets) {
    std::vector<std::string> paths;
    for (const AssetInfo& file : assets.list()) {
        const std::optional<FileStamp> stamp = tree.stamp(file.path);
        if (file.kind == AssetKind::other && stamp && stamp->size > max_file_size) {
            fmt::print(stderr, "warning: {}: left out, for no game can read a file over {} MB\n",
                       tree.display(file.path), max_file_size >> 20);
        } else {
            paths.push_back(file.path);
        }
    }
    if (paths.empty()) fail("{}: the folder has no files to pack", folder);
    expect_packable(tree, paths);

    for (const std::string& error : assets.check()) fmt::print(stderr, "warning: {}\n", error);
    for (const detail::FileHash& used : detail::internals(assets).hashes()) {
        const auto place = std::ranges::lower_bound(paths, used.path);
        if (place != paths.end() && *place == used.path) continue;
        // A map can name a tileset such as "../art/cave.tsx", which works in a folder and would be missing in its pack.
        if (!defines_tiled_classes(used.path)) {
            fail(
                "{}: an asset uses \"{}\", which is hidden or outside the folder, or among LDtk's backups and exports; "
                "move it in",
                folder, used.path);
        }
        paths.insert(place, used.path);
    }
    return paths;
}

int pack_folder(const PackRequest& request) {
    const std::string &folder = request.folder, &output = request.output;
    if (output.empty()) fail("say where to write the pack: reprise pack DIR -o FILE");
    if (!std::filesystem::is_directory(folder)) fail("{}: no such folder", folder);
    if (lies_within(output, folder)) fail("{}: it would lie in the folder that it packs; write it elsewhere", output);
    const std::shared_ptr<const FileTree> tree = open_folder(folder);
    Assets assets = find_assets(folder);
    const std::vector<std::string> paths = files_to_pack(folder, *tree, assets);
    std::map<std::string, AssetInfo> to_convert;
    for (const AssetInfo& file : assets.list()) to_convert.emplace(file.path, file);

    Progress progress{"packing", paths.size()};
    std::size_t converted = 0;
    write_pack(*tree, paths, output, [&](std::size_t index) -> std::optional<std::string> {
        progress.show(index, paths[index]);
        const auto file = to_convert.find(paths[index]);
        if (!request.target || file == to_convert.end()) return std::nullopt;
        std::optional<std::string> bytes = converted_file(assets, file->second, *request.target);
        if (bytes) ++converted;
        return bytes;
    });
    progress.clear();
    fmt::print("{}: {} file{}{}, {} bytes\n", output, paths.size(), paths.size() == 1 ? "" : "s",
               converted > 0 ? fmt::format(" ({} converted)", converted) : "", std::filesystem::file_size(output));
    return exit_success;
}

} // namespace

void add_pack(Command& root) {
    const auto request = std::make_shared<PackRequest>();
    root.subcommand("pack", "put a folder of assets in one zip, which a game reads as it does the folder")
        .argument("DIR", request->folder, "the assets folder")
        .option("-o,--output", "FILE", request->output, "the zip to write")
        .option(
            "--target", "TARGET", [request](const std::string& target) { request->target = pack_target_named(target); },
            "linux, windows or web; what a game shipped for it cannot decode is converted")
        .example("reprise pack assets -o my_game-assets.zip")
        .example("reprise pack assets -o my_game-assets.zip --target windows")
        .example("my_game --assets my_game-assets.zip")
        .action([request] { return pack_folder(*request); });
}

} // namespace reprise::cli
