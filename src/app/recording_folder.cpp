#include "app/recording_folder.hpp"

#include "app/warn.hpp"
#include "os/internal.hpp"
#include "replay/internal.hpp"
#include "save/internal.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <fstream>
#include <map>

namespace reprise::recording_folder {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view run_prefix = "run-", crash_prefix = "crash-";

/// Those whose names are `prefix` and a time, oldest first.
std::vector<fs::path> files_named(const fs::path& folder, std::string_view prefix) {
    const std::string pattern = fmt::format("{}0000-00-00-000000-000000.rec", prefix);
    const auto fits = [](char character, char wanted) {
        return wanted == '0' ? character >= '0' && character <= '9' : character == wanted;
    };
    std::vector<fs::path> files;
    std::error_code trouble, unknown;
    for (fs::directory_iterator entry{folder, trouble}, end; entry != end; entry.increment(trouble)) {
        if (std::ranges::equal(entry->path().filename().string(), pattern, fits) && entry->is_regular_file(unknown))
            files.push_back(entry->path());
    }
    std::ranges::sort(files);
    return files;
}

/// Whether it begins as a recording does, and does not end as one.
bool is_unfinished(const fs::path& file) {
    std::ifstream stream{file, std::ios::binary};
    std::string first(detail::recording_kind.magic.size(), '\0'), last(detail::end_mark.size(), '\0');
    stream.read(first.data(), std::ssize(first));
    stream.seekg(-std::ssize(last), std::ios::end).read(last.data(), std::ssize(last));
    return stream && first == detail::recording_kind.magic && last != detail::end_mark;
}

/// The middle one of the day with the most. So a crash loop thins out only itself, and keeps its first and its last.
fs::path least_needed(const std::vector<fs::path>& crashes) {
    std::map<std::string, std::vector<fs::path>> days;
    for (const fs::path& file : crashes)
        days[file.filename().string().substr(crash_prefix.size(), std::size("0000-00-00"))].push_back(file);
    const auto count_of = [](const auto& day) { return day.second.size(); };
    const std::vector<fs::path>& fullest = std::ranges::max_element(days, {}, count_of)->second;
    return fullest[fullest.size() / 2];
}

} // namespace

fs::path new_file(const fs::path& folder) {
    const auto now = std::chrono::system_clock::now();
    const auto microseconds = now.time_since_epoch() / std::chrono::microseconds{1} % 1'000'000;
    return folder / fmt::format("{}{:%Y-%m-%d-%H%M%S}-{:06}.rec", run_prefix,
                                fmt::gmtime(std::chrono::system_clock::to_time_t(now)), microseconds);
}

fs::path crash_file(const fs::path& file) {
    const std::string name = file.filename();
    if (!name.starts_with(run_prefix)) return file;
    return file.parent_path() / fmt::format("{}{}", crash_prefix, name.substr(run_prefix.size()));
}

void tidy(const fs::path& folder, const fs::path& own) {
    std::error_code trouble;
    std::vector<fs::path> finished;
    for (const fs::path& file : files_named(folder, run_prefix)) {
        if (file == own || FileClaim::is_claimed(file)) continue;
        if (!is_unfinished(file)) {
            finished.push_back(file);
            continue;
        }
        fs::rename(file, crash_file(file), trouble);
        if (!trouble) tell("an earlier run was cut short; it is recorded in {}", crash_file(file).string());
    }
    // This run is one of those that are kept.
    for (std::size_t i = 0; i + runs_kept <= finished.size(); ++i) fs::remove(finished[i], trouble);

    std::vector<fs::path> crashes = files_named(folder, crash_prefix);
    std::erase_if(crashes, FileClaim::is_claimed);
    while (crashes.size() > crashes_kept) {
        const fs::path file = least_needed(crashes);
        fs::remove(file, trouble);
        std::erase(crashes, file);
    }
}

} // namespace reprise::recording_folder
