#include "cli/commands.hpp"
#include "cli/escape.hpp"
#include "core/internal.hpp"
#include "replay/internal.hpp"
#include "save/internal.hpp"
#include <reprise/events/detail/spelling.hpp>

#include <fmt/chrono.h>
#include <fmt/format.h>

namespace reprise::cli {
namespace {

template <class... Args>
void print_field(std::string_view name, fmt::format_string<Args...> format, Args&&... args) {
    fmt::print("{:<12} {}\n", name, printable(fmt::format(format, std::forward<Args>(args)...)));
}

void print_kind(const detail::FileKind& kind, detail::ByteView bytes, std::string_view engine) {
    detail::ByteReader in{bytes};
    print_field("kind", "{}, format version {}, {} bytes", kind.noun, detail::expect_file(kind, in), bytes.size());
    print_field("engine", "Reprise {}", engine);
}

void describe_recording(detail::ByteView bytes, const std::string& file) {
    const Recording recording = detail::read_recording(bytes, file);
    print_kind(detail::recording_kind, bytes, recording.engine);
    print_field("game", "{}", recording.label.game);
    print_field("build", "{}", recording.label.build);
    print_field("seed", "{}", recording.options.seed);
    for (const GameFlag& flag : recording.label.flags) print_field("flag", "--{} {}", flag.name, flag.value);
    if (!recording.save.empty()) print_field("start", "from a save, at tick {}", recording.begin);
    const Tick ticks = recording.end - recording.begin;
    print_field("ticks", "{} ({:.1f} s), {} with input", ticks,
                static_cast<double>(ticks) / recording.options.ticks_per_second, recording.frames.size());
    print_field("assets", "{}", recording.assets.size());
    for (const std::string& opened : recording.opened) print_field("opened", "{}", opened);
    for (const detail::Reload& reload : recording.reloads)
        print_field("reloaded", "{}, before tick {}", reload.path, reload.tick);
    if (recording.final_hash) {
        print_field("end", "tick={} hash={:016x}", recording.end, *recording.final_hash);
    } else {
        print_field("end", "cut short, as by a crash, with tick={}", recording.end);
    }
}

void describe_scene(const detail::SceneNode& scene) {
    std::size_t entities = 0;
    std::map<std::string, std::size_t> components;
    for (const detail::Shared<detail::TableNode>& table : *scene.tables) {
        entities += table->size();
        for (const detail::NamedType& type : *table->types)
            components[detail::without_scopes(type.name)] += table->size();
    }
    const std::string& type = scene.scene->type.name;
    print_field("scene", "{}: {} entities, {} pending events",
                type.empty() ? "game-wide" : detail::without_scopes(type), entities, scene.events_in_order().size());
    for (const auto& [name, count] : components) {
        if (count > 0) print_field("", "{:>7} {}", count, name);
    }
}

void describe_save(detail::ByteView bytes, const std::string& file) {
    const detail::SaveFile unpacked = detail::unpack_save(bytes, file);
    const detail::SaveContents& save = unpacked.contents;
    const detail::SaveLabel& label = unpacked.label;
    print_kind(detail::save_kind, bytes, save.engine);
    if (!save.game.empty()) print_field("game", "{}", save.game);
    if (!label.game_id.empty()) print_field("id", "{}", label.game_id);
    constexpr std::int64_t last_second = 253'402'300'799; // of the year 9999
    if (const std::time_t time = label.time / 1'000'000; time > 0 && time <= last_second)
        print_field("time", "{:%Y-%m-%d %H:%M:%S} UTC", fmt::gmtime(time));
    if (!label.summary.empty()) print_field("summary", "{}", label.summary);
    print_field("migrations", "version {}", save.game_version);
    print_field("seed", "{}", save.world.run_seed);
    print_field("tick", "{}", save.world.tick);
    for (const detail::OpenedFile& opened : save.opened) print_field("opened", "{}", opened.file);
    for (const detail::SceneNode& scene : save.world.scenes) describe_scene(scene);
    for (const auto& [name, list] : save.checkpoints)
        print_field("checkpoints", "{} in \"{}\"", list.worlds.size(), name.view());
    for (const auto& [slot, world] : save.slots) print_field("slot", "\"{}\", of tick {}", slot, world->tick);
}

int describe_file(const std::string& file) {
    const std::string text = detail::read_stored_file(file);
    const auto begins_as = [&](const detail::FileKind& kind) {
        return kind.magic.starts_with(text.substr(0, kind.magic.size()));
    };
    if (begins_as(detail::save_kind)) {
        describe_save(detail::bytes_of(text), file);
    } else if (begins_as(detail::recording_kind)) {
        describe_recording(detail::bytes_of(text), file);
    } else {
        fail("{}: it is neither a save nor a recording of Reprise", file);
    }
    return exit_success;
}

} // namespace

void add_info(Command& root) {
    const auto file = std::make_shared<std::string>();
    root.subcommand("info", "describe a save or a recording")
        .argument("FILE", *file, "the save or the recording")
        .example("reprise info crash.rec")
        .action([file] { return describe_file(*file); });
}

} // namespace reprise::cli
