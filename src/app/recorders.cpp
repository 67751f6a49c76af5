#include "app/recorders.hpp"

#include "app/warn.hpp"
#include "core/read_file.hpp"
#include "platform/system.hpp"
#include "save/byte_reader.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <set>

namespace reprise {

std::string build_of_program() {
    return fmt::format("{:016x}", detail::hash_bytes(detail::bytes_of(read_file(program_file(), SIZE_MAX / 2))));
}

Recorders::Recorders(const Simulation& simulation, std::string asked, std::optional<std::filesystem::path> folder)
    : simulation_(simulation), folder_(std::move(folder)), asked_{std::move(asked)} {}

void Recorders::begin(RunLabel label) {
    const bool makes_own = folder_ && !held_back_;
    if (asked_.file.empty() && !makes_own) return;
    label.build = build_of_program();
    if (!asked_.file.empty()) asked_.recorder.emplace(simulation_, asked_.file, label);
    if (makes_own) begin_own([&] { own_.recorder.emplace(simulation_, own_.file, label); });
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
}

void Recorders::record(const InputFrame& frame) {
    each([&](Target& target) { target.recorder->record(frame); });
}

void Recorders::note_reload(std::string_view path) {
    each([&](Target& target) { target.recorder->note_reload(path); });
}

void Recorders::finish() {
    each([](Target& target) { target.recorder->finish(); });
}

void Recorders::with_own(FunctionRef<void()> work) {
    try {
        work();
    } catch (const std::runtime_error& error) {
        warn("{}; the rest of this run is not recorded", error.what());
        own_.recorder.reset();
    }
}

void Recorders::each(FunctionRef<void(Target&)> work) {
    if (asked_.recorder) work(asked_);
    if (own_.recorder) with_own([&] { work(own_); });
}

void Recorders::begin_own(FunctionRef<void()> open) {
    const auto now = std::chrono::system_clock::now();
    const auto microseconds = now.time_since_epoch() / std::chrono::microseconds{1} % 1'000'000;
    own_.file = *folder_ / fmt::format("run-{:%Y-%m-%d-%H%M%S}-{:06}.rec",
                                       fmt::gmtime(std::chrono::system_clock::to_time_t(now)), microseconds);
    // If there is no folder after this, the write says why.
    std::error_code ignored;
    std::filesystem::create_directories(*folder_, ignored);
    with_own(open);
    // On a full disk, files that hold nothing must not push out those that do.
    own_.recorder ? remove_oldest() : void(std::filesystem::remove(own_.file, ignored));
}

/// Names sort by age, and files with other names are the player's own.
void Recorders::remove_oldest() const {
    namespace fs = std::filesystem;
    std::set<fs::path> others;
    std::error_code trouble;
    for (fs::directory_iterator entry{*folder_, trouble}, end; entry != end; entry.increment(trouble)) {
        constexpr std::string_view pattern = "run-0000-00-00-000000-000000.rec";
        const auto fits = [](char letter, char wanted) {
            return wanted == '0' ? letter >= '0' && letter <= '9' : letter == wanted;
        };
        const fs::path& file = entry->path();
        if (file != own_.file && std::ranges::equal(file.filename().string(), pattern, fits)) others.insert(file);
    }
    while (others.size() >= kept) fs::remove(others.extract(others.begin()).value(), trouble);
}

} // namespace reprise
