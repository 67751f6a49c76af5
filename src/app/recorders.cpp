#include "app/recorders.hpp"

#include "app/warn.hpp"
#include "core/read_file.hpp"
#include "platform/system.hpp"
#include "save/byte_reader.hpp"

#include <fmt/chrono.h>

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
    if (makes_own) with_own([&] { own_.recorder.emplace(simulation_, own_.file = new_file(), label); });
}

void Recorders::cut(const Recording* so_far) {
    each([&](Target& target) { target.recorder.emplace(simulation_, target.file, load_recording(target.file)); });
    if (folder_ && so_far && std::exchange(held_back_, false)) {
        with_own([&] { own_.recorder.emplace(simulation_, own_.file = new_file(), *so_far); });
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

/// Makes room for it, too. Names sort by age, and files with other names are the player's own.
std::string Recorders::new_file() const {
    namespace fs = std::filesystem;
    fs::create_directories(*folder_);
    std::set<fs::path> earlier;
    for (const fs::directory_entry& entry : fs::directory_iterator{*folder_}) {
        const std::string name = entry.path().filename();
        constexpr std::string_view sample = "run-2000-01-01-000000-000000.rec";
        if (name.size() == sample.size() && name.starts_with("run-") && name.ends_with(".rec")) earlier.insert(entry);
    }
    while (earlier.size() >= kept) fs::remove(earlier.extract(earlier.begin()).value());

    const auto now = std::chrono::system_clock::now();
    const auto microseconds = now.time_since_epoch() / std::chrono::microseconds{1} % 1'000'000;
    return *folder_ / fmt::format("run-{:%Y-%m-%d-%H%M%S}-{:06}.rec",
                                  fmt::gmtime(std::chrono::system_clock::to_time_t(now)), microseconds);
}

} // namespace reprise
