#include "replay/recording_format.hpp"

#include "os/internal.hpp"

#include <cctype>

namespace reprise::detail {
namespace {

constexpr char path_mark = '\x1e';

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

} // namespace

std::string with_private_paths(std::string_view json) {
    std::string written;
    std::size_t done = 0;
    for (std::size_t at = json.find('/'); at != std::string_view::npos; at = json.find('/', at + 1)) {
        if (!begins_path(json, at)) continue;
        const std::string_view path = json.substr(at, end_of_string(json, at) - at);
        if (const std::string hidden = private_path(path); hidden != path) {
            written.append(json.substr(done, at - done)).append(path_mark + hidden + path_mark);
            done = at + path.size();
        }
        at += path.size();
    }
    return written.append(json.substr(done));
}

std::string with_local_paths(std::string_view json) {
    std::string read;
    for (bool is_path = false; !json.empty(); is_path = !is_path) {
        const std::string_view part = json.substr(0, json.find(path_mark));
        read += is_path ? local_path(part) : std::string{part};
        json.remove_prefix(std::min(part.size() + 1, json.size()));
    }
    return read;
}

} // namespace reprise::detail
