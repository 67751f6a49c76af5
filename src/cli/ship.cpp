#include "cli/commands.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"

#include <filesystem>

namespace reprise::cli {
namespace {

struct ShipRequest {
    std::string folder;
    std::string target = on_windows() ? "windows" : "linux";
};

void expect_shipping_target(const std::string& target) {
    if (target != "linux" && target != "windows" && target != "web") {
        fail("--target: no target named {:?}; the targets are linux, windows and web", target);
    }
    if (target == "linux" && on_windows()) fail("--target linux: a game for Linux must be shipped from Linux");
}

/// An installed engine has a copy of its source, and a build folder has a text file with the path of its own.
std::filesystem::path engine_source(const std::filesystem::path& prefix) {
    std::filesystem::path source = prefix / "share/reprise/source";
    if (is_regular_file(source)) source = read_file(source.string(), 1 << 16);
    if (!exists(source / "CMakeLists.txt")) {
        fail("{}: the engine's source is missing; install Reprise again", source.string());
    }
    return source;
}

int ship_game(const ShipRequest& request) {
    expect_shipping_target(request.target);
    if (!std::filesystem::is_directory(request.folder)) fail("{}: no such folder", request.folder);
    const std::filesystem::path project = std::filesystem::canonical(request.folder);
    if (!exists(project / "CMakeLists.txt")) {
        fail("{}: the folder has no CMakeLists.txt; name the top folder of a game's project", request.folder);
    }
    const std::string path = project.generic_string();
    if (const std::size_t at = path.find_first_of("\"\\$;\n"); at != std::string::npos) {
        fail("the path {:?} holds {:?}, which CMake cannot build with; move or rename the folder", path, path[at]);
    }
    if (!find_program("cmake"))
        fail("shipping needs CMake 3.21 or later in PATH; on Debian: sudo apt-get install cmake");

    const std::filesystem::path prefix = program_file().parent_path().parent_path();
    const ProcessEnding ending =
        run_attached({"cmake", "-DPROJECT=" + path, "-DSYSTEM=" + request.target, "-DHOST=" + prefix.generic_string(),
                      std::string{"-DVERSION="} + REPRISE_VERSION, "-P",
                      (engine_source(prefix) / "cmake/ship/Project.cmake").generic_string()});
    if (!ending.succeeded()) fail("{}: not shipped for {}; the cause is above", request.folder, request.target);
    return exit_success;
}

} // namespace

void add_ship(Command& root) {
    const auto request = std::make_shared<ShipRequest>();
    root.subcommand("ship", "build a game for players, and write its folder and archive to DIR/build/shipped")
        .argument("DIR", request->folder, "the game's project: the folder with its top CMakeLists.txt")
        .option("--target", "SYSTEM", request->target, "linux, windows or web; by default, this system")
        .example("reprise ship my_game --target windows")
        .action([request] { return ship_game(*request); });
}

} // namespace reprise::cli
