#include "app/run_setup.hpp"

#include "app/asset_kinds.hpp"
#include "app/game_flags.hpp"
#include "app/language.hpp"
#include "app/player_folder.hpp"
#include "app/verify_check.hpp"
#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"
#include "render/internal.hpp"
#include "text/internal.hpp"

#include <random>

namespace reprise {
namespace {

Script script_of(const Game& game, const RunOptions& options) {
    Script script = options.script.empty() ? Script{} : load_script(options.script, game);
    if (options.seed) script.seed = options.seed;
    append_all(script.flags, options.game_flags);
    script.ignores_quit = script.ignores_quit || options.monkey;
    if (options.posts) {
        script.ignores_services = true;
        for (const auto& [tick, frame] : *options.posts) append_input(script.frames[tick], frame);
    }
    return script;
}

std::optional<Injection> flags_of(const Game& game, const Script& script, const RunOptions& options,
                                  const Assets& assets) {
    if (script.flags.empty()) return std::nullopt;
    // Those of the command line go first, so that any error that is left is the script's.
    if (!options.game_flags.empty()) flags_injection(game, options.game_flags, assets);
    try {
        return flags_injection(game, script.flags, assets);
    } catch (const Error& error) {
        fail("{}: in a flag line: {}", options.script, error.what());
    }
}

std::string first_scene_of(const Game& game) {
    const detail::TypeInfo* scene = detail::RuleIndex{game}.first_scene().type;
    return scene ? std::string{scene->name} : "";
}

Pixels picture_of(Presenter& presenter) {
    presenter.compose();
    return presenter.capture();
}

/// A save matters more than its picture, which is black while a page has no graphics.
Pixels slot_picture_of(Presenter& presenter) {
    try {
        return picture_of(presenter);
    } catch (const Error&) {
        if (!gl::context_is_lost()) throw;
        return {1, 1, {Color{0, 0, 0}}};
    }
}

} // namespace

RunSetup::RunSetup(const Game& game, RunOptions options)
    : game_(game), options_(std::move(options)), script_(script_of(game, options_)),
      assets_(find_assets(options_.assets)), flags_(flags_of(game, script_, options_, assets_)),
      player_folder_(find_player_folder(game, options_)),
      simulation_(options_.replay.empty() ? make_simulation() : load_replay()),
      run_(simulation_, options_.ticks.value_or(UINT64_MAX), options_.quiet),
      reloader_(assets_, replay_ ? &replay_->recording() : nullptr),
      recordings_(run_, reloader_, options_.record, player_folder_) {
    detail::save_metadata(simulation_) = {options_.title, game.options().id};
    // Only a window reloads.
    if (!options_.headless) detail::internals(assets_).keep_versions();
    detail::internals(assets_).expect_named_files();
    if (game.options().preload) assets_.load(*game.options().preload);
}

Simulation& RunSetup::load_replay() {
    Recording recording = load_recording(options_.replay);
    if (const RunLabel& label = recording.label; label.game != options_.title) {
        const std::string other = fmt::format(R"({}: it is a recording of "{}", and this is "{}")", options_.replay,
                                              label.game, options_.title);
        // With the same first scene, it may be this game under an earlier name.
        if (!label.first_scene.empty() && label.first_scene != first_scene_of(game_)) throw Error(other);
        warn("{}", other);
    }
    try {
        return replay_.emplace(game_, assets_, std::move(recording), detail::InPlace{}).simulation();
    } catch (const Error& error) {
        fail("{}: {}", options_.replay, error.what());
    }
}

Simulation& RunSetup::make_simulation() {
    // A monkey must not change the player's own settings and slots, unless it was sent to a folder.
    if (player_folder_ && (!options_.monkey || !options_.user_dir.empty()))
        player_files_.emplace(game_, *player_folder_);
    SimulationOptions chosen{.screen_size = game_.options().size, .ticks_per_second = game_.options().ticks_per_second};
    if (options_.load.empty()) {
        chosen.seed = script_.seed.value_or(is_by_hand() ? std::random_device{}() : 0);
        if (player_files_) chosen.injections = player_files_->read(assets_);
        append_all(chosen.injections, script_.injections);
        if (flags_) chosen.injections.push_back(*flags_);
        append_all(chosen.injections, language_input());
    }
    return own_simulation_.emplace(game_, assets_, std::move(chosen));
}

/// What the system and `--language` say.
std::vector<Injection> RunSetup::language_input() {
    detail::CatalogIndex::set_source_language(assets_, game_.options().language);
    if (!options_.script.empty()) check_script_languages(assets_, script_, options_.script, options_.headless);
    std::vector<Injection> input;
    if (is_by_hand()) {
        const std::string_view found = best_of_languages(assets_, system_languages());
        if (!found.empty()) input.push_back(system_language_injection(found));
    }
    if (options_.language.empty()) return input;
    // A link may have the parameter for a host's own sake, so a player still gets a game.
    const std::string tag = language_of_flag(assets_, options_.language, options_.headless);
    if (tag.empty()) return input;
    input.push_back(language_injection(tag));
    if (player_files_) player_files_->values.passing_language = tag;
    return input;
}

void RunSetup::start(Presenter* presenter) {
    if (presenter && player_files_)
        player_files_->slots.take_picture = [presenter] { return slot_picture_of(*presenter); };
    connect(presenter);
    if (replay_) return start_replay();
    RunLabel label{.game = options_.title,
                   .first_scene = first_scene_of(game_),
                   .ignores_quit = script_.ignores_quit,
                   .has_services = has_services(game_)};
    if (!options_.load.empty()) {
        start_from_save();
        return recordings_.begin(label);
    }
    label.flags = script_.flags;
    recordings_.begin(label);
    if (player_files_) return player_files_->start(simulation_);
    simulation_.start();
}

/// A monkey must not earn the player's achievements either, unless it was sent to a folder.
bool RunSetup::is_live() const {
    return !replay_ && !script_.ignores_services && (!options_.monkey || !options_.user_dir.empty());
}

void RunSetup::connect(Presenter* presenter) {
    if (player_files_) run_.add_source(*player_files_);
    run_.add_source(script_input_);
    if (has_services(game_) && is_live()) {
        const bool may_record_again = options_.headless && options_.record.empty() && options_.user_dir.empty();
        run_.add_source(services_.emplace(game_, simulation_, may_record_again));
    }
    if (options_.monkey) run_.add_source(monkey_input_);
    if (replay_) run_.add_source(replay_input_.emplace(*replay_, options_.replay));

    const auto add = [this](std::unique_ptr<TickConsumer> consumer) {
        run_.add_consumer(*other_consumers_.emplace_back(std::move(consumer)));
    };
    const auto write_at_end = [&](const std::string& file, std::function<void()> write) {
        if (!file.empty()) add(std::make_unique<FinalOutput>(std::move(write)));
    };
    // The assets come first, for all others use them. Then the checks, the player's files, and what costs most time.
    run_.add_consumer(reloader_);
    if (options_.verify) add(std::make_unique<VerifyCheck>(game_, simulation_));
    if (replay_) run_.add_consumer(*replay_input_);
    if (player_files_) run_.add_consumer(*player_files_);
    write_at_end(options_.save, [this] { simulation_.save(options_.save); });
    run_.add_consumer(recordings_);
    if (!options_.trace.empty()) add(make_trace_output(simulation_, options_.trace));
    write_at_end(options_.dump, [this] { write_file(options_.dump, simulation_.dump()); });
    if (presenter)
        write_at_end(options_.screenshot,
                     [this, presenter] { write_png(picture_of(*presenter), options_.screenshot); });
    if (!options_.audio.empty() || !options_.video.empty())
        add(make_media_output(simulation_, options_, game_, [this](Tick dropped) { remake_media(dropped); }));
    add(std::make_unique<BackgroundLoading>(assets_, *detail::GameSetup::of(game_).load_progress));
    // Last, so that the world outside hears only of a tick that is recorded.
    if (services_) run_.add_consumer(services_->listeners());

    // A shipped game plays on past a broken invariant, unless the monkey or `--verify` is looking for bugs.
    if (is_shipped() && !options_.monkey && !options_.verify)
        run_.on_broken_invariant = [this](const BrokenInvariant& broken) { warn_of_invariant(broken); };
}

void RunSetup::start_from_save() {
    for (const std::string& warning : simulation_.load(options_.load)) warn("{}", warning);
    if (!detail::has_started(simulation_)) fail("{}: it holds no scene", options_.load);
    expect_same_start(options_.load);
    if (player_files_) player_files_->resume(simulation_, options_.load);
    if (is_by_hand()) {
        // The save has the language of whoever made it. The player's own follows these.
        run_.inject(system_language_injection({}));
        run_.inject(language_injection({}));
    }
    if (const std::vector<Injection> input = language_input(); !input.empty()) {
        // The script's input comes after the stored values, as these must.
        std::vector<Injection>& next = script_.frames[simulation_.tick()].injections;
        next.insert(next.begin(), input.begin(), input.end());
    }
}

void RunSetup::start_replay() {
    const Recording& recording = replay_->recording();
    if (recording.label.build != build_of_program()) {
        warn("{}: another build of the game recorded it, so it may diverge", options_.replay);
    }
    if (!recording.final_hash) {
        warn("{}: it is cut short, as by a crash; it plays up to tick {}", options_.replay, recording.end);
    }
    // A recording that begins after the start begins with a save.
    if (recording.save.empty()) recordings_.begin(recording.label);
    replay_->start();
    for (const std::string& warning : replay_->warnings()) warn("{}: {}", options_.replay, warning);
    expect_same_start(options_.replay);
    if (!recording.save.empty()) recordings_.begin(recording.label);
    replay_input_->after_tick(run_);
}

/// A seed and flags may be given again, so that one command line serves both halves of a run; they cannot change.
void RunSetup::expect_same_start(std::string_view origin) const {
    if (script_.seed && *script_.seed != simulation_.options().seed) {
        fail("{} has the seed {}, so the run cannot have {}", origin, simulation_.options().seed, *script_.seed);
    }
    if (options_.ticks && *options_.ticks < simulation_.tick()) {
        fail("--ticks {} counts from the run's very start, and {} begins at tick {}", *options_.ticks, origin,
             simulation_.tick());
    }
    if (!flags_) return;
    const detail::TypeInfo& type = *detail::GameSetup::of(game_).flags;
    expect_same_flags(type, detail::universe_of(simulation_).scenes.game_wide().find_state(type), *flags_, origin);
}

void RunSetup::warn_of_invariant(const BrokenInvariant& broken) {
    if (std::exchange(warned_of_invariant_, true)) return;
    recordings_.keep_as_crash();
    warn("{}; the game goes on", broken.what());
    if (!recordings_.file().empty()) tell("{}", where_recorded(recordings_.file()));
}

/// Writes `--audio` and `--video` again from the run's recording, which has no dropped ticks.
void RunSetup::remake_media(Tick first_dropped) {
    const auto remade = [&](const std::string& file) {
        std::error_code unknown;
        if (!recording_file().empty() && std::filesystem::is_regular_file(file, unknown)) return file;
        if (!file.empty()) warn_of_dropped_ticks(file, first_dropped);
        return std::string{};
    };
    const RunOptions options{.title = options_.title,
                             .headless = true,
                             .replay = recording_file(),
                             .audio = remade(options_.audio),
                             .video = remade(options_.video),
                             .assets = options_.assets,
                             .game_flags = options_.game_flags};
    if (options.audio.empty() && options.video.empty()) return;
    RunSetup again{game_, options};
    // The player may have taken over and played on past one.
    again.run_.on_broken_invariant = [](const BrokenInvariant&) {};
    again.run_to_end();
}

void RunSetup::run_to_end() {
    start();
    while (!run_.ended()) run_.tick();
    run_.finish();
}

void RunSetup::abandon() {
    recordings_.keep_as_crash();
    recordings_.silence();
    store_values();
}

} // namespace reprise
