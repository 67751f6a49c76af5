#include "assets/pack.hpp"
#include "app/asset_kinds.hpp"
#include "assets/inside.hpp"
#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "core/fail.hpp"

#include <algorithm>
#include <filesystem>

namespace reprise::cli {
namespace {

struct PackRequest {
    std::string folder;
    std::string output;
};

bool lies_within(const std::filesystem::path& file, const std::filesystem::path& folder) {
    const std::filesystem::path way = relative(absolute(file), folder);
    return !way.empty() && *way.begin() != "..";
}

/// A map can name a tileset such as "../art/cave.tsx", which works in a folder and would be missing in its pack.
void expect_self_contained(const std::string& folder, const std::vector<std::string>& paths) {
    Assets assets = find_assets(folder);
    for (const std::string& fault : assets.check()) fmt::print(stderr, "warning: {}\n", fault);
    for (const detail::FileHash& used : detail::inside(assets).hashes()) {
        if (!std::ranges::binary_search(paths, used.path)) {
            fail("{}: an asset uses \"{}\", which is hidden or outside the folder; move it in", folder, used.path);
        }
    }
}

int pack_folder(const PackRequest& request) {
    const auto& [folder, output] = request;
    if (output.empty()) fail("say where to write the pack: reprise pack DIR -o FILE");
    if (!std::filesystem::is_directory(folder)) fail("{}: no such folder", folder);
    if (lies_within(output, folder)) fail("{}: it would lie in the folder that it packs; write it elsewhere", output);
    const std::shared_ptr<const FileTree> tree = open_folder(folder);
    const std::vector<std::string> paths = tree->all_files();
    if (paths.empty()) fail("{}: the folder has no files to pack", folder);
    expect_packable(*tree, paths);
    expect_self_contained(folder, paths);

    Progress progress{"packing", paths.size()};
    write_pack(*tree, paths, output, [&](std::size_t index) { progress.show(index, paths[index]); });
    progress.clear();
    fmt::print("{}: {} file{}, {} bytes\n", output, paths.size(), paths.size() == 1 ? "" : "s",
               std::filesystem::file_size(output));
    return exit_success;
}

} // namespace

void add_pack(Command& root) {
    const auto request = std::make_shared<PackRequest>();
    root.subcommand("pack", "put a folder of assets in one zip, which a game reads as it does the folder")
        .argument("DIR", request->folder, "the assets folder")
        .option("-o,--output", "FILE", request->output, "the zip to write")
        .example("reprise pack assets -o my_game-assets.zip")
        .example("my_game --assets my_game-assets.zip")
        .action([request] { return pack_folder(*request); });
}

} // namespace reprise::cli
