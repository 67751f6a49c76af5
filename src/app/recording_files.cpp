#include "app/recording_files.hpp"

#include "app/recording_folder.hpp"
#include "app/warn.hpp"
#include "os/internal.hpp"
#include "save/internal.hpp"

namespace reprise {

std::string build_of_program() {
    return fmt::format("{:016x}", detail::hash_bytes(detail::bytes_of(read_file(program_file(), SIZE_MAX / 2))));
}

std::string where_recorded(const std::string& file) { return "the run is recorded in " + file; }

RecordingFiles::RecordingFiles(const Simulation& simulation, const AssetReloader& reloader, std::string requested,
                               const std::optional<std::filesystem::path>& player_folder)
    : simulation_(simulation), reloader_(reloader), requested_{std::move(requested)} {
    if (player_folder) folder_ = *player_folder / "recordings";
}

void RecordingFiles::begin(RunLabel label) {
    if (requested_.file.empty() && !folder_) return;
    label.build = build_of_program();
    if (!requested_.file.empty()) requested_.recorder.emplace(simulation_, requested_.file, label);
    if (folder_) begin_automatic([&] { automatic_.recorder.emplace(simulation_, automatic_.file, label); });
    prepare_for_crash();
}

void RecordingFiles::begin_requested(RunLabel label) {
    if (requested_.file.empty()) return;
    label.build = build_of_program();
    requested_.recorder.emplace(simulation_, requested_.file, label);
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
        target.recorder.emplace(simulation_, target.file, load_recording(target.file));
    });
    if (folder_ && run.replaying()) {
        Recording so_far = *run.recording();
        so_far.reloads = reloader_.reloads();
        begin_automatic([&] { automatic_.recorder.emplace(simulation_, automatic_.file, so_far); });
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
    const std::string kept = recording_folder::crash_file(automatic_.file);
    std::error_code trouble;
    std::filesystem::rename(automatic_.file, kept, trouble);
    // A handler of the game's may have survived a signal, which has renamed it already.
    if (std::filesystem::exists(kept, trouble)) automatic_.file = kept;
    if (crash_notice_) prepare_for_crash();
}

void RecordingFiles::prepare_for_crash() {
    crash_notice_.reset();
    if (file().empty()) return;
    const std::string automatic = automatic_.recorder ? automatic_.file : "",
                      kept = recording_folder::crash_file(automatic);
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
    automatic_.file = recording_folder::new_file(*folder_);
    // If there is no folder after this, the write says why.
    std::error_code ignored;
    std::filesystem::create_directories(*folder_, ignored);
    automatic_claim_.emplace(automatic_.file);
    try_automatic(open);
    if (automatic_.recorder) return recording_folder::tidy(*folder_, automatic_.file);
    // On a full disk, files that hold nothing must not push out those that do.
    std::filesystem::remove(automatic_.file, ignored);
}

} // namespace reprise
