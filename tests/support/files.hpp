#pragma once

#include <reprise/core/error.hpp>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <string_view>

namespace reprise::test {

#ifdef _WIN32
/// As on POSIX, it converts to the string that the engine's functions take.
struct Path : std::filesystem::path {
    Path(std::filesystem::path plain) : std::filesystem::path(std::move(plain)) {}
    operator std::string() const { return string(); }
};
inline std::filesystem::path test_program() { return __argv[0]; }
#elif defined(__EMSCRIPTEN__)
using Path = std::filesystem::path;
inline std::filesystem::path test_program() { return std::getenv("_"); }
#else
using Path = std::filesystem::path;
inline std::filesystem::path test_program() { return std::filesystem::read_symlink("/proc/self/exe"); }
#endif

/// The build folder that holds the running test; programs are in its `bin`.
inline std::filesystem::path build_dir() {
    return std::filesystem::absolute(test_program()).parent_path().parent_path();
}

/// The root of the project.
inline std::filesystem::path source_dir() { return std::filesystem::canonical(build_dir() / REPRISE_BUILD_TO_SOURCE); }

inline std::string read_text(const std::filesystem::path& file) {
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    return text.str();
}

/// A fresh folder that goes with this object.
class TempDir {
public:
    TempDir() {
        std::random_device chance;
        do {
            path_ = std::filesystem::temp_directory_path() / ("reprise test " + std::to_string(chance()));
        } while (!std::filesystem::create_directory(path_));
    }
    TempDir(const TempDir&) = delete;
    TempDir& operator=(const TempDir&) = delete;
    ~TempDir() { std::filesystem::remove_all(path_); }

    Path path() const { return path_; }
    Path operator/(const std::filesystem::path& name) const { return path_ / name; }

    /// Writes a file, with the folders above it, and returns its path.
    Path write(const std::filesystem::path& name, std::string_view bytes) const {
        std::filesystem::create_directories((path_ / name).parent_path());
        std::ofstream(path_ / name, std::ios::binary) << bytes;
        return path_ / name;
    }

private:
    std::filesystem::path path_;
};

/// The message of the `Error` that `action` throws, or "no error".
template <class F>
std::string error_of(F&& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

} // namespace reprise::test
