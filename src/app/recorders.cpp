#include "app/recorders.hpp"

#include "app/recording_folder.hpp"
#include "app/warn.hpp"
#include "os/internal.hpp"
#include "save/internal.hpp"

#include <utility>

namespace reprise {

std::string build_of_program() {
    return fmt::format("{:016x}", detail::hash_bytes(detail::bytes_of(read_file(program_file(), SIZE_MAX / 2))));
}

std::string where_recorded(const std::string& file) { return "the run is recorded in " + file; }

Recorders::Recorders(const Simulation& simulation, std::string asked, std::optional<std::filesystem::path> folder)
    : simulation_(simulation), folder_(std::move(folder)), asked_{std::move(asked)} {}

void Recorders::begin(RunLabel label) {
    const bool makes_own = folder_ && !held_back_;
    if (asked_.file.empty() && !makes_own) return;
    label.build = build_of_program();
    if (!asked_.file.empty()) asked_.recorder.emplace(simulation_, asked_.file, label);
    if (makes_own) begin_own([&] { own_.recorder.emplace(simulation_, own_.file, label); });
    prepare_for_crash();
}

void Recorders::cut(const Recording* so_far) {
    each([&](Target& target) {
        std::error_code unknown;
        if (std::filesystem::is_other(target.file, unknown)) {
            warn("{} is not a plain file and cannot be cut; the rest of this run is not recorded there", target.file);
            return target.recorder.reset();
        }
        target.recorder.emplace(simulation_, target.file, load_recording(target.file));
    });
    if (folder_ && so_far && std::exchange(held_back_, false)) {
        begin_own([&] { own_.recorder.emplace(simulation_, own_.file, *so_far); });
    }
    prepare_for_crash();
}

void Recorders::record(const InputFrame& frame) {
    each([&](Target& target) { target.recorder->record(frame); });
}

void Recorders::finish() {
    finished_ = true;
    crash_notice_.reset();
    each([](Target& target) { target.recorder->finish(); });
}

void Recorders::keep_as_crash() {
    if (!own_.recorder || finished_) return;
    const std::string kept = recording_folder::crash_file(own_.file);
    std::error_code trouble;
    std::filesystem::rename(own_.file, kept, trouble);
    // A handler of the game's may have survived a signal, which has renamed it already.
    if (std::filesystem::exists(kept, trouble)) own_.file = kept;
    if (crash_notice_) prepare_for_crash();
}

void Recorders::prepare_for_crash() {
    crash_notice_.reset();
    if (file().empty()) return;
    const std::string own = own_.recorder ? own_.file : "", kept = recording_folder::crash_file(own);
    crash_notice_.emplace(own, kept, where_recorded(asked_.recorder ? asked_.file : kept), where_recorded(file()));
}

void Recorders::with_own(FunctionRef<void()> work) {
    try {
        work();
    } catch (const std::runtime_error& error) {
        warn("{}; the rest of this run is not recorded", error.what());
        own_.recorder.reset();
        prepare_for_crash();
    }
}

void Recorders::each(FunctionRef<void(Target&)> work) {
    if (own_.recorder) with_own([&] { work(own_); });
    try {
        if (asked_.recorder) work(asked_);
    } catch (const Error&) {
        // It no longer holds the run.
        asked_.recorder.reset();
        throw;
    }
}

void Recorders::begin_own(FunctionRef<void()> open) {
    own_.file = recording_folder::new_file(*folder_);
    // If there is no folder after this, the write says why.
    std::error_code ignored;
    std::filesystem::create_directories(*folder_, ignored);
    own_claim_.emplace(own_.file);
    with_own(open);
    // On a full disk, files that hold nothing must not push out those that do.
    own_.recorder ? recording_folder::tidy(*folder_, own_.file) : void(std::filesystem::remove(own_.file, ignored));
}

} // namespace reprise
