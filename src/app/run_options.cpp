#include "app/run_options.hpp"

#include "app/game_flags.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"

#include <filesystem>

namespace reprise {
namespace {

struct NamedFile {
    std::string_view flag;
    std::filesystem::path path;
};

void check_output(const NamedFile& output, std::span<const NamedFile> others) {
    namespace fs = std::filesystem;
    std::error_code unknown;
    const fs::path folder = fs::absolute(output.path).parent_path();
    if (!fs::is_directory(folder, unknown)) {
        fail("{} {}: there is no folder {}", output.flag, output.path.string(), folder.string());
    }
    if (fs::is_directory(output.path, unknown)) fail("{} {}: that is a folder", output.flag, output.path.string());
    expect_writable(output.path.string(), output.flag == "--save");
    // A terminal or a pipe can take several.
    if (fs::is_other(output.path, unknown)) return;
    const auto plain = [&](const fs::path& path) { return fs::weakly_canonical(fs::absolute(path), unknown); };
    for (const NamedFile& other : others) {
        if (other.path.empty() || plain(other.path) != plain(output.path)) continue;
        fail("{} and {} name the same file, {}", other.flag, output.flag, output.path.string());
    }
}

std::size_t megabytes_in(std::string_view text) {
    constexpr std::uint64_t most = 1'000'000;
    const std::uint64_t megabytes = whole_number(text);
    if (megabytes > most) fail("{} is more than {}, which is the most", megabytes, most);
    return std::min<std::uint64_t>(megabytes, SIZE_MAX >> 20);
}

} // namespace

void add_run_flags(Command command, const std::string& program, const Game& game, RunOptions& options) {
    command.heading("Running")
        .flag("--headless", options.headless, "no display or sound, as fast as it can; needs --ticks or --replay")
        .option("--ticks", "N", options.ticks, "run up to tick N - 1")
        .option("--seed", "N", options.seed, "the random seed; 0 by default when headless")
        .option("--script", "FILE", options.script, "take input from a script: \"60 tap confirm\"")
        .flag("--monkey", options.monkey, "give random input of every kind");
    if (!has_flag(game, "language"))
        command.option("--language", "TAG", options.language, "play in this language, such as de or pt-BR");
    command.heading("Recordings and saves")
        .option("--record", "FILE", options.record, "write a recording of the run")
        .option("--replay", "FILE", options.replay, "play a recording to its end, and check it")
        .option("--save", "FILE", options.save, "save after the last tick")
        .option("--load", "FILE", options.load, "go on from a save, with its tick, seed and flags")
        .flag("--verify", options.verify, "run each tick twice, to find state that is hidden outside the world");
    command.heading("Inspector")
        .flag("--inspect", options.inspect, "open the inspector at the start; F1 opens it at any time")
        .option(
            "--rewind-memory", "MB", [&](const std::string& text) { options.rewind_megabytes = megabytes_in(text); },
            "the most that its timeline keeps; 256 by default");
    command.heading("Output")
        .option("--trace", "FILE", options.trace, "a line of JSON for each event")
        .option("--dump", "FILE", options.dump, "the final state as JSON")
        .option("--screenshot", "FILE", options.screenshot, "the final frame as a PNG")
        .option("--audio", "FILE", options.audio, "the run's sound as a WAV")
        .option("--video", "FILE", options.video, "picture and sound as an MP4, or picture as a GIF; needs ffmpeg");
    command.heading("Places")
        .option("--assets", "PATH", options.assets, "the folder or pack of assets")
        .option("--user-dir", "DIR", options.user_dir, "where settings, saves and recordings go");
    add_game_flags(command.heading("This game"), game, options.game_flags);
    command.example(program + " --headless --ticks 600 --monkey --screenshot last.png")
        .example(program + " --script walk.txt --trace events.jsonl")
        .example(program + " --replay crash.rec --inspect");
}

void check_run_options(const RunOptions& options) {
    if (options.headless && !options.ticks && options.replay.empty()) {
        fail("--headless needs --ticks N or --replay FILE, or the run would never end");
    }
    if (options.headless && options.inspect) fail("--inspect needs a window, so it cannot go with --headless");
    const char* other = options.monkey              ? "--monkey"
                        : !options.script.empty()   ? "--script"
                        : !options.load.empty()     ? "--load"
                        : !options.language.empty() ? "--language"
                                                    : nullptr;
    if (other && !options.replay.empty())
        fail("--replay plays a recording with no other input, so it cannot take {}", other);

    std::vector<NamedFile> files{{"--script", options.script}, {"--replay", options.replay}};
    // A run may save over the file that it was loaded from.
    if (!options.save.empty()) check_output({"--save", options.save}, files);
    files.insert(files.end(), {{"--save", options.save}, {"--load", options.load}});
    const NamedFile outputs[] = {{"--record", options.record}, {"--trace", options.trace},
                                 {"--dump", options.dump},     {"--screenshot", options.screenshot},
                                 {"--audio", options.audio},   {"--video", options.video}};
    for (const NamedFile& output : outputs) {
        if (!output.path.empty()) check_output(output, files);
        files.push_back(output);
    }
}

} // namespace reprise
