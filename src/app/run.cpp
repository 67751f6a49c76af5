#include "app/run.hpp"

#include "app/asset_kinds.hpp"
#include "app/game_flags.hpp"
#include "app/injection.hpp"
#include "app/warn.hpp"
#include "core/fail.hpp"
#include "platform/system.hpp"
#include "sim/append_input.hpp"

#include <reprise/sim/monkey.hpp>

#include <algorithm>
#include <random>

namespace reprise {
namespace {

/// `title` as the name of one visible folder.
std::string folder_name_for(std::string title) {
    const auto awkward = [](char letter) {
        return static_cast<unsigned char>(letter) < ' ' ||
               std::string_view{R"(/\:*?"<>|)"}.find(letter) != std::string_view::npos;
    };
    std::ranges::replace_if(title, awkward, '-');
    if (title.empty() || title.front() == '.') title.insert(0, "_");
    return title;
}

std::optional<std::filesystem::path> find_player_folder(const RunOptions& options) {
    if (!options.user_dir.empty()) {
        std::error_code trouble;
        std::filesystem::create_directories(options.user_dir, trouble);
        if (trouble) fail("--user-dir {}: cannot make the folder: {}", options.user_dir, trouble.message());
        return options.user_dir;
    }
    if (options.headless) return std::nullopt;
    try {
        return make_player_folder(folder_name_for(options.title));
    } catch (const Error& error) {
        warn("{}; nothing will be kept from this run", error.what());
        return std::nullopt;
    }
}

} // namespace

Run::Run(const Game& game, RunOptions options)
    : game_(game), options_(std::move(options)),
      script_(options_.script.empty() ? Script{} : load_script(options_.script, game)),
      assets_(find_assets(options_.assets)), player_folder_(find_player_folder(options_)),
      simulation_(game, assets_, simulation_options()) {
    if (game.options().preload) assets_.load(*game.options().preload);
}

SimulationOptions Run::simulation_options() {
    SimulationOptions chosen{.screen_size = game_.options().size, .ticks_per_second = game_.options().ticks_per_second};
    const bool by_hand = !options_.headless && options_.script.empty();
    chosen.seed = options_.seed.value_or(script_.seed.value_or(by_hand ? std::random_device{}() : 0));

    // A monkey must not change the player's own settings, unless it was sent to a folder.
    if (player_folder_ && (!options_.monkey || !options_.user_dir.empty())) {
        chosen.injections = stored_.emplace(game_, *player_folder_).read(assets_);
    }
    append_all(chosen.injections, script_.injections);

    std::vector<GameFlag> flags = script_.flags;
    append_all(flags, options_.game_flags);
    if (!flags.empty()) chosen.injections.push_back(flags_injection(game_, flags, assets_));
    return chosen;
}

void Run::start() {
    outputs_.emplace(simulation_, options_, game_);
    // Noted before the game's first listener, which may already change them.
    const Observation noting = simulation_.observe<GameStarted>([this](const World& world, const GameStarted&) {
        if (stored_) stored_->note(world);
    });
    simulation_.start();
}

void Run::tick(InputFrame& live) {
    if (const auto scripted = script_.frames.find(simulation_.tick()); scripted != script_.frames.end()) {
        append_input(live, scripted->second);
    }
    if (options_.monkey) add_monkey_input(simulation_, live, game_.options().players);
    if (quitting_) live.injections.push_back(event_injection(QuitRequested{}));

    simulation_.step(live);
    live.clear();
    has_quit_ = quitting_ || (simulation_.quit_requested() && !options_.monkey && !script_.ignore_quit);

    outputs_->after_tick();
    assets_.update();
    *detail::GameSetup::of(game_).load_progress = assets_.progress();
}

bool Run::takes_live_input() const { return !options_.monkey && simulation_.tick() >= script_.end(); }

bool Run::ended() const { return has_quit_ || (options_.ticks && simulation_.tick() >= *options_.ticks); }

void Run::finish() {
    store_values();
    outputs_->finish();
}

void Run::store_values() {
    if (stored_) stored_->write_changes(simulation_.world());
}

void Run::reload_assets() {
    for (const AssetId id : assets_.reload_changed()) fmt::print(stderr, "reloaded {}\n", assets_.path_of(id));
}

} // namespace reprise
