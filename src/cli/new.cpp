#include "assets/internal.hpp"
#include "cli/commands.hpp"
#include "cli/escape.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <random>

namespace reprise::cli {
namespace {

struct NewRequest {
    std::string folder;
    std::string git_url;
    std::string git_tag;
};

constexpr std::string_view new_project = R"(cmake_minimum_required(VERSION 3.21)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug")
project(Game VERSION 0.1.0 LANGUAGES CXX)
enable_testing()

{engine}

reprise_add_game({name} SOURCES main.cpp game.cpp ASSETS assets TESTS test.cpp)
)";

/// `text` as one CMake argument. CMake passes some characters on to make, git and the shell as code, so those are
/// refused.
std::string cmake_word(std::string_view what, const std::string& text, std::string_view also_refused = {}) {
    const auto refused = std::ranges::find_if(text, [&](char c) {
        return static_cast<unsigned char>(c) < ' ' || also_refused.find(c) != std::string_view::npos ||
               std::string_view{"\"\\$;`"}.find(c) != std::string_view::npos;
    });
    if (refused != text.end()) fail("{} {:?} holds {:?}, which CMake cannot build with", what, text, *refused);
    if (text.starts_with('-')) fail("{} {:?} begins with a dash, so programs would take it for a flag", what, text);
    if (text.ends_with(' ')) fail("{} {:?} ends with a space, which CMake cannot build with", what, text);
    return '"' + text + '"';
}

std::string engine_lines(const NewRequest& request, const std::filesystem::path& prefix) {
    if (request.git_url.empty()) {
        if (!request.git_tag.empty()) fail("--tag needs --git");
        return fmt::format("find_package(Reprise {} REQUIRED HINTS {})", REPRISE_VERSION,
                           cmake_word("Reprise's folder", prefix.generic_string()));
    }
    // The clone is made from within the build folder.
    const bool is_local = std::filesystem::is_directory(request.git_url);
    const std::string url = is_local ? std::filesystem::canonical(request.git_url).generic_string() : request.git_url;
    return fmt::format("include(FetchContent)\n"
                       "FetchContent_Declare(Reprise GIT_REPOSITORY {} GIT_TAG {})\n"
                       "FetchContent_MakeAvailable(Reprise)",
                       cmake_word("the URL", url),
                       cmake_word("the tag", request.git_tag.empty() ? "origin/HEAD" : request.git_tag));
}

/// The starter's code with an id that no other game has. That has only what is safe in C++ text and in a folder's name.
std::string with_own_id(std::string code, std::string_view name) {
    constexpr std::string_view starters = "reprise.starter";
    const std::size_t place = code.find(starters);
    if (place == std::string::npos) return code;
    std::string id;
    for (const char c : name.substr(0, 48)) {
        if (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '-') id += c;
    }
    return code.replace(place, starters.size(),
                        fmt::format("{}-{:08x}", id.empty() ? "game" : id, std::random_device{}()));
}

void write_into(const std::filesystem::path& file, std::string_view bytes) {
    std::error_code error;
    create_directories(file.parent_path(), error);
    if (error) fail("{}: cannot make the folder: {}", file.parent_path().string(), error.message());
    write_file(file.string(), bytes);
}

int start_game(const NewRequest& request) {
    const std::filesystem::path folder =
        (weakly_canonical(std::filesystem::absolute(request.folder)) / "").parent_path();
    if (exists(folder) && !is_directory(folder)) fail("{}: this is a file; name a new folder", request.folder);
    if (exists(folder) && !is_empty(folder)) fail("{}: the folder has files; name a new or empty one", request.folder);

    const std::filesystem::path prefix = program_file().parent_path().parent_path();
    const std::shared_ptr<const FileTree> starter = open_folder((prefix / "share/reprise/starter").string());
    const std::vector<std::string> files = starter->all_files();
    if (files.empty()) fail("{}: the game to copy is missing; install Reprise again", starter->display(""));
    const std::string name = folder.filename().string();
    const std::string project = fmt::format(new_project, fmt::arg("name", cmake_word("the name", name, "#%*:<=>?[]|")),
                                            fmt::arg("engine", engine_lines(request, prefix)));

    for (const std::string& file : files) {
        const std::string bytes = file == "CMakeLists.txt" ? project : starter->read(file);
        write_into(folder / file, file == "game.cpp" ? with_own_id(bytes, name) : bytes);
    }
    write_into(folder / ".gitignore", "/build/\n");
    fmt::print("Made {}. To build, play and test it:\n\n"
               "  cd {}\n"
               "  cmake -S . -B build && cmake --build build\n"
               "  {}\n"
               "  ctest --test-dir build\n",
               name, shell_line({request.folder}),
               shell_word(std::filesystem::path{"build/bin/" + name}.make_preferred().string()));
    return exit_success;
}

} // namespace

void add_new(Command& root) {
    const auto request = std::make_shared<NewRequest>();
    root.subcommand("new", "start a game: write a small playable one, with a test")
        .argument("DIR", request->folder, "a new or empty folder; the game is named after it")
        .option("--git", "URL", request->git_url, "have the game fetch and build the engine, not use this copy")
        .option("--tag", "NAME", request->git_tag, "the tag or commit to fetch; by default, the newest commit")
        .example("reprise new my_game")
        .example("reprise new my_game --git ~/src/reprise")
        .action([request] { return start_game(*request); });
}

} // namespace reprise::cli
