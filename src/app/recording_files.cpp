#include "app/recording_files.hpp"

#include "app/warn.hpp"
#include "replay/internal.hpp"
#include "save/internal.hpp"

#include <algorithm>
#include <chrono>
#include <map>

namespace reprise {
namespace {

namespace fs = std::filesystem;

// The recordings in the player's folder. A run writes "run-TIME.rec", which becomes "crash-TIME.rec" if the run goes
// wrong. Each kind has a bound of its own, and files with other names are the player's.
constexpr std::string_view run_prefix = "run-", crash_prefix = "crash-";
constexpr std::size_t runs_kept = 10, crashes_kept = 50;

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
    const std::string_view first = detail::recording_kind.magic, last = detail::end_mark;
    const std::uint64_t size = status_of_file(file).value_or(FileStatus{}).size;
    OpenFile opened{file, OpenFile::Mode::read};
    if (size < last.size() || opened.read_at(0, first.size()) != first) return false;
    const std::string end = opened.read_at(size - last.size(), last.size());
    return end.size() == last.size() && end != last;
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

/// The file for a run that begins now.
fs::path new_run_file(const fs::path& folder) {
    using namespace std::chrono;
    const auto now = floor<microseconds>(system_clock::now());
    const year_month_day date{floor<days>(now)};
    const hh_mm_ss time{now - floor<days>(now)};
    return folder / fmt::format("{}{:04}-{:02}-{:02}-{:02}{:02}{:02}-{:06}.rec", run_prefix, int{date.year()},
                                unsigned{date.month()}, unsigned{date.day()}, time.hours().count(),
                                time.minutes().count(), time.seconds().count(), time.subseconds().count());
}

/// What a run's file is called after a crash.
fs::path crash_file(const fs::path& file) {
    const std::string name = file.filename().string();
    if (!name.starts_with(run_prefix)) return file;
    return file.parent_path() / fmt::format("{}{}", crash_prefix, name.substr(run_prefix.size()));
}

/// Keeps as crashes the recordings that their runs left unfinished, and tells the player of them. Then removes what
/// is beyond the bounds. It leaves alone `own`, and any other that is still being written.
void prune(const fs::path& folder, const fs::path& own) {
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

} // namespace

std::string build_of_program() {
    return fmt::format("{:016x}",
                       detail::hash_bytes(detail::bytes_of(read_file(program_file().string(), SIZE_MAX / 2))));
}

std::string where_recorded(const std::string& file) { return "the run is recorded in " + file; }

RecordingFiles::RecordingFiles(Run& run, const AssetReloader& reloader, std::string requested,
                               const std::optional<std::filesystem::path>& player_folder)
    : run_(run), reloader_(reloader), requested_{std::move(requested)} {
    if (player_folder) folder_ = *player_folder / "recordings";
}

void RecordingFiles::begin(RunLabel label) {
    const bool automatic = folder_ && !run_.replaying();
    if (requested_.file.empty() && !automatic) return;
    label.build = build_of_program();
    if (!requested_.file.empty()) requested_.recorder.emplace(run_.simulation(), requested_.file, label);
    if (automatic) begin_automatic([&] { automatic_.recorder.emplace(run_.simulation(), automatic_.file, label); });
    prepare_for_crash();
}

std::string RecordingFiles::file() const {
    if (requested_.recorder) return requested_.file;
    return automatic_.recorder ? automatic_.file : "";
}

void RecordingFiles::cut(Run& run) {
    each([&](Target& target) {
        std::error_code unknown;
        if (std::filesystem::is_other(target.file, unknown)) {
            warn("{} is not a plain file and cannot be cut; the rest of this run is not recorded there", target.file);
            return target.recorder.reset();
        }
        target.recorder.emplace(run_.simulation(), target.file, load_recording(target.file));
    });
    if (folder_ && run.replaying()) {
        Recording so_far = *run.recording();
        so_far.reloads = reloader_.reloads();
        begin_automatic([&] { automatic_.recorder.emplace(run_.simulation(), automatic_.file, so_far); });
    }
    prepare_for_crash();
}

void RecordingFiles::before_tick(Run& run) {
    each([&](Target& target) { target.recorder->record(run.newest_input()); });
}

void RecordingFiles::finish(Run&) {
    finished_ = true;
    crash_notice_.reset();
    each([](Target& target) { target.recorder->finish(); });
}

void RecordingFiles::keep_as_crash() {
    if (!automatic_.recorder || finished_) return;
    const std::string kept = crash_file(automatic_.file).string();
    std::error_code trouble;
    std::filesystem::rename(automatic_.file, kept, trouble);
    // A handler of the game's may have survived a signal, which has renamed it already.
    if (std::filesystem::exists(kept, trouble)) automatic_.file = kept;
    if (crash_notice_) prepare_for_crash();
}

void RecordingFiles::prepare_for_crash() {
    crash_notice_.reset();
    if (file().empty()) return;
    const std::string automatic = automatic_.recorder ? automatic_.file : "", kept = crash_file(automatic).string();
    crash_notice_.emplace(automatic, kept, where_recorded(requested_.recorder ? requested_.file : kept),
                          where_recorded(file()));
}

void RecordingFiles::try_automatic(FunctionRef<void()> work) {
    try {
        work();
    } catch (const std::runtime_error& error) {
        warn("{}; the rest of this run is not recorded", error.what());
        automatic_.recorder.reset();
        prepare_for_crash();
    }
}

void RecordingFiles::each(FunctionRef<void(Target&)> work) {
    if (automatic_.recorder) try_automatic([&] { work(automatic_); });
    try {
        if (requested_.recorder) work(requested_);
    } catch (const Error&) {
        // It no longer holds the run.
        requested_.recorder.reset();
        throw;
    }
}

void RecordingFiles::begin_automatic(FunctionRef<void()> open) {
    automatic_.file = new_run_file(*folder_).string();
    // If there is no folder after this, the write says why.
    std::error_code ignored;
    std::filesystem::create_directories(*folder_, ignored);
    automatic_claim_.emplace(automatic_.file);
    try_automatic(open);
    if (automatic_.recorder) return prune(*folder_, automatic_.file);
    // On a full disk, files that hold nothing must not push out those that do.
    std::filesystem::remove(automatic_.file, ignored);
}

} // namespace reprise
