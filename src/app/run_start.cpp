// How a run begins: afresh, from a save, or as a replay.
#include "app/run.hpp"

#include "app/asset_kinds.hpp"
#include "app/game_flags.hpp"
#include "app/player_folder.hpp"
#include "app/warn.hpp"
#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "sim/internal.hpp"

#include <reprise/save/saving.hpp>

#include <algorithm>
#include <random>

namespace reprise {
namespace {

Script script_of(const Game& game, const RunOptions& options) {
    Script script = options.script.empty() ? Script{} : load_script(options.script, game);
    if (options.seed) script.seed = options.seed;
    append_all(script.flags, options.game_flags);
    script.ignores_quit = script.ignores_quit || options.monkey;
    return script;
}

std::optional<Injection> flags_of(const Game& game, const Script& script, const RunOptions& options,
                                  const Assets& assets) {
    if (script.flags.empty()) return std::nullopt;
    // Those of the command line go first, so that any fault that is left is the script's.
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

} // namespace

Run::Run(const Game& game, RunOptions options)
    : game_(game), options_(std::move(options)), script_(script_of(game, options_)),
      assets_(find_assets(options_.assets)), flags_(flags_of(game, script_, options_, assets_)),
      player_folder_(find_player_folder(game, options_)), simulation_(make_simulation()),
      recorders_(simulation_, options_.record,
                 player_folder_ ? std::optional{*player_folder_ / "recordings"} : std::nullopt),
      replaying_(replay_.has_value()) {
    detail::save_metadata(simulation_) = {options_.title, game.options().id};
    detail::internals(assets_).expect_named_files();
    if (game.options().preload) assets_.load(*game.options().preload);
    if (options_.verify) verifier_.emplace(game, simulation_);
}

Simulation& Run::make_simulation() {
    if (options_.replay.empty()) return own_simulation_.emplace(game_, assets_, fresh_options());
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

SimulationOptions Run::fresh_options() {
    SimulationOptions chosen{.screen_size = game_.options().size, .ticks_per_second = game_.options().ticks_per_second};
    // A monkey must not change the player's own settings and slots, unless it was sent to a folder.
    if (player_folder_ && (!options_.monkey || !options_.user_dir.empty())) {
        stored_.emplace(game_, *player_folder_);
        slots_.emplace(*player_folder_ / "saves");
    }
    if (!options_.load.empty()) return chosen;

    const bool by_hand = !options_.headless && options_.script.empty();
    chosen.seed = script_.seed.value_or(by_hand ? std::random_device{}() : 0);
    chosen.injections = read_player_folder({});
    append_all(chosen.injections, script_.injections);
    if (flags_) chosen.injections.push_back(*flags_);
    return chosen;
}

std::vector<Injection> Run::read_player_folder(const std::set<std::string>& known_slots) {
    if (!stored_) return {};
    std::vector<Injection> injections = stored_->read(assets_);
    if (auto listing = slots_->listing(known_slots)) injections.push_back(std::move(*listing));
    return injections;
}

void Run::start() {
    outputs_.emplace(simulation_, options_, game_);
    if (replaying_) return start_replay();
    options_.load.empty() ? start_afresh() : start_from_save();
}

void Run::start_afresh() {
    recorders_.begin({.game = options_.title,
                      .first_scene = first_scene_of(game_),
                      .flags = script_.flags,
                      .ignores_quit = script_.ignores_quit});
    // Noted before the game's first listener, which may already change them.
    const Observation noting = simulation_.observe<GameStarted>([this](const World& world, const GameStarted&) {
        if (stored_) stored_->note(world);
    });
    simulation_.start();
    // The first scene may save as it is entered.
    if (slots_) slots_->after_tick(simulation_);
}

void Run::start_from_save() {
    for (const std::string& warning : simulation_.load(options_.load)) warn("{}", warning);
    if (!detail::has_started(simulation_)) fail("{}: it holds no scene", options_.load);
    expect_same_start(options_.load);
    // What the player has stored since the save stays as it is.
    if (stored_) stored_->note(simulation_.world());
    loaded_tick_ = simulation_.tick();
    after_load_ = read_player_folder(simulation_.world().get<Saves>().slots);
    if (auto outdated = slots_ ? slots_->outdated(simulation_) : std::nullopt)
        after_load_.push_back(std::move(*outdated));
    recorders_.begin(
        {.game = options_.title, .first_scene = first_scene_of(game_), .ignores_quit = script_.ignores_quit});
}

void Run::start_replay() {
    const Recording& recording = replay_->recording();
    if (recording.label.build != build_of_program()) {
        warn("{}: another build of the game recorded it, so it may diverge", options_.replay);
    }
    if (!recording.final_hash) {
        warn("{}: it is cut short, as by a crash; it plays up to tick {}", options_.replay, recording.end);
    }
    recorders_.hold_back();
    if (recording.save.empty()) recorders_.begin(recording.label);
    replay_->start();
    for (const std::string& warning : replay_->warnings()) warn("{}: {}", options_.replay, warning);
    expect_same_start(options_.replay);
    if (!recording.save.empty()) recorders_.begin(recording.label);
    check_replay();
}

/// A seed and flags may be given again, so that one command line serves both halves of a run; they cannot change.
void Run::expect_same_start(std::string_view origin) const {
    if (script_.seed && *script_.seed != simulation_.options().seed) {
        fail("{} has the seed {}, so the run cannot have {}", origin, simulation_.options().seed, *script_.seed);
    }
    if (options_.ticks && *options_.ticks < simulation_.tick()) {
        fail("--ticks {} counts from the run's very start, and {} begins at tick {}", *options_.ticks, origin,
             simulation_.tick());
    }
    if (!flags_) return;
    const detail::TypeInfo& type = *detail::GameSetup::of(game_).flags;
    const detail::Universe& universe = detail::universe_of(simulation_);
    std::string had, wanted;
    detail::write_json(type, universe.scenes.game_wide().find_state(type), had);
    const detail::AnyValue flags{type};
    detail::read_json(had, origin, type, flags.get());
    detail::read_json(without_moved_files(flags_->json, had), origin, type, flags.get());
    detail::write_json(type, flags.get(), wanted);
    if (had != wanted) fail("{} has the game's flags {}, so the run cannot have {}", origin, had, wanted);
}

} // namespace reprise
