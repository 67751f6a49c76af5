#include "replay/recording_format.hpp"

#include "os/internal.hpp"

#include <cctype>

namespace reprise::detail {
namespace {

constexpr char path_mark = '\x1e';
constexpr std::string_view escaped_backslash = R"(\\)";

/// Where the string that `at` lies in ends.
std::size_t end_of_string(std::string_view json, std::size_t at) {
    while (at < json.size() && json[at] != '"') at += json[at] == '\\' ? 2 : 1;
    return std::min(at, json.size());
}

/// Whether the slash at `at` is the root of a path, and not part of a word, a relative path or a URL.
bool begins_path(std::string_view json, std::size_t at) {
    const char before = at > 0 ? json[at - 1] : '"';
    const bool follows_escape = at > 1 && json[at - 2] == '\\';
    if (std::isalnum(static_cast<unsigned char>(before)) && !follows_escape) return false;
    if (before == '~' || before == '.' || before == '>') return false;
    const std::size_t next = json.find_first_of("/\"", at + 1);
    std::error_code unknown;
    return next != std::string_view::npos && next > at + 1 &&
           std::filesystem::is_directory(json.substr(at, next - at), unknown);
}

/// The path that begins at `at` with a drive and a backslash, as far as it has no other separator; or nothing.
std::string_view backslashed_path(std::string_view json, std::size_t at) {
    if (!std::isalpha(static_cast<unsigned char>(json[at])) || !json.substr(at + 1).starts_with(R"(:\\)")) return {};
    std::size_t end = at;
    while (end < json.size() && json[end] != '"' && json[end] != '/') {
        if (json[end] == '\\' && !json.substr(end).starts_with(escaped_backslash)) break;
        end += json[end] == '\\' ? 2 : 1;
    }
    return json.substr(at, end - at);
}

std::string with_separator(std::string_view path, std::string_view old, std::string_view wanted) {
    std::string changed;
    for (std::size_t at = path.find(old); at != std::string_view::npos; at = path.find(old)) {
        changed.append(path.substr(0, at)).append(wanted);
        path.remove_prefix(at + old.size());
    }
    return changed.append(path);
}

} // namespace

std::string with_private_paths(std::string_view json) {
    std::string written;
    std::size_t done = 0;
    for (std::size_t at = 0; at < json.size(); ++at) {
        std::string_view path = backslashed_path(json, at);
        const bool is_backslashed = !path.empty();
        if (json[at] == '/' && begins_path(json, at)) path = json.substr(at, end_of_string(json, at) - at);
        // On Windows, `private_path` would take an escape for a separator.
        if (!is_backslashed && on_windows()) path = path.substr(0, path.find('\\'));
        if (path.empty()) continue;
        const std::string plain = is_backslashed ? with_separator(path, escaped_backslash, "/") : std::string{path};
        if (const std::string hidden = private_path(plain); hidden != plain) {
            written.append(json.substr(done, at - done)).append(1, path_mark);
            written.append(is_backslashed ? "\\" : "").append(hidden).append(1, path_mark);
            done = at + path.size();
        }
        at += path.size() - 1;
    }
    return written.append(json.substr(done));
}

std::string with_local_paths(std::string_view json) {
    std::string read;
    for (bool is_path = false; !json.empty(); is_path = !is_path) {
        const std::string_view part = json.substr(0, json.find(path_mark));
        if (is_path && part.starts_with('\\')) {
            read += with_separator(local_path(part.substr(1)), "/", escaped_backslash);
        } else {
            read += is_path ? local_path(part) : std::string{part};
        }
        json.remove_prefix(std::min(part.size() + 1, json.size()));
    }
    return read;
}

} // namespace reprise::detail
