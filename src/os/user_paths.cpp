#include "os/user_paths.hpp"

#include "core/internal.hpp"
#include "os/native.hpp"

#include <xxhash.h>

#include <algorithm>
#include <set>

namespace reprise {
namespace {

using native::User;

/// The current user. The home has forward slashes and none at its end; it is empty if there is none.
User tidy_user() {
    User user = native::current_user();
    const std::filesystem::path home = std::filesystem::path{user.home}.lexically_normal();
    user.home = home.is_absolute() ? home.generic_string() : "";
    while (user.home.ends_with('/')) user.home.pop_back();
    user.names.push_back(std::filesystem::path{user.home}.filename().string());
    std::erase(user.names, "");
    return user;
}

/// On Windows, a backslash parts folders too.
std::string with_forward_slashes(std::string path) {
    std::ranges::replace(path, static_cast<char>(std::filesystem::path::preferred_separator), '/');
    return path;
}

/// A short name would be found in any path, so it only counts as a whole part.
bool holds_name(const std::string& part, const std::string& name) {
    if (name.size() < 3) return equal_ignoring_case(part, name);
    const auto same = [](char a, char b) { return equal_ignoring_case({&a, 1}, {&b, 1}); };
    return !std::ranges::search(part, name, same).empty();
}

/// Whether what lies in `folder`, which ends with a slash, is named after users.
bool is_folder_of_users(const std::string& folder) {
    if (folder.starts_with('~')) return false;
    constexpr std::string_view users = "/Users/";
    const bool is_users =
        equal_ignoring_case(folder.substr(folder.size() - std::min(folder.size(), users.size())), users);
    return is_users || folder.ends_with("/home/") || folder == "/media/" || folder == "/run/media/";
}

std::string tag_of(const std::string& part) {
    return fmt::format("<{:03x}>", XXH3_64bits(part.data(), part.size()) & 0xfff);
}

bool is_tag(std::string_view part) { return part.size() == 5 && part.front() == '<' && part.back() == '>'; }

/// Takes the first part off a path, and the slash after it.
std::string take_part(std::string_view& path) {
    const std::string part{path.substr(0, path.find('/'))};
    path.remove_prefix(std::min(part.size() + 1, path.size()));
    return part;
}

std::string with_home_as_tilde(std::string_view path, const std::string& home) {
    std::error_code unknown;
    for (const std::string& form : {home, std::filesystem::canonical(home, unknown).generic_string()}) {
        if (form.size() > 1 && (path == form || path.starts_with(form + '/')))
            return "~" + std::string{path.substr(form.size())};
    }
    return std::string{path};
}

/// The names in a folder that have this tag. The user's own are tried too, for a folder that cannot be listed.
std::set<std::string> names_with_tag(const std::string& tag, const std::filesystem::path& folder, const User& user) {
    std::set<std::string> names;
    const auto consider = [&](const std::string& name) {
        if (tag_of(name) == tag) names.insert(name);
    };
    std::ranges::for_each(user.names, consider);
    std::error_code trouble;
    for (std::filesystem::directory_iterator entry{folder, trouble}, end; entry != end; entry.increment(trouble))
        consider(entry->path().filename().string());
    return names;
}

/// Goes on from `done`. Of the names that fit a tag it takes one under which the rest exists, or else the last.
std::string without_tags(std::string done, std::string_view rest, const std::filesystem::path& base, const User& user) {
    while (!rest.empty()) {
        const std::string slash = rest.find('/') == std::string_view::npos ? "" : "/";
        const std::string part = take_part(rest);
        std::error_code unknown;
        if (is_tag(part) && !std::filesystem::exists(base / (done + part), unknown)) {
            std::string whole;
            for (const std::string& name : names_with_tag(part, base / done, user)) {
                whole = without_tags(fmt::format("{}{}{}", done, name, slash), rest, base, user);
                if (std::filesystem::exists(base / whole, unknown)) break;
            }
            if (!whole.empty()) return whole;
        }
        done += part + slash;
    }
    return done;
}

} // namespace

std::string private_path(std::string_view path) {
    const User user = tidy_user();
    const std::string shortened = with_home_as_tilde(with_forward_slashes(std::string{path}), user.home);
    std::string done;
    for (std::string_view rest = shortened; !rest.empty();) {
        const bool is_last = rest.find('/') == std::string_view::npos;
        const std::string part = take_part(rest);
        const auto is_held = [&](const std::string& name) { return holds_name(part, name); };
        const bool is_name = !part.empty() && part != "." && part != ".." && !is_tag(part);
        done += is_name && (is_folder_of_users(done) || std::ranges::any_of(user.names, is_held)) ? tag_of(part) : part;
        if (!is_last) done += '/';
    }
    return done;
}

std::string private_if_path(const std::string& text) {
    std::error_code unknown;
    const bool names_file = text.find_first_of("/\\.") != std::string::npos && std::filesystem::exists(text, unknown);
    return text.starts_with('/') || std::filesystem::path{text}.is_absolute() || names_file ? private_path(text) : text;
}

std::string local_path(std::string_view path, const std::filesystem::path& base) {
    const bool in_home = path == "~" || path.starts_with("~/");
    // The search branches at each tag, and a damaged file can hold any number.
    constexpr int most_tags = 12;
    const auto tags = std::ranges::count(path, '<');
    if ((!in_home && tags == 0) || tags > most_tags) return std::string{path};
    const User user = tidy_user();
    if (in_home && !user.home.empty()) return without_tags(user.home, path.substr(1), base, user);
    return without_tags({}, path, base, user);
}

} // namespace reprise
