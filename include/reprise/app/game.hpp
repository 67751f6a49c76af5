#pragma once

#include <reprise/app/app.hpp>
#include <reprise/app/detail/live_listener.hpp>
#include <reprise/app/mailbox.hpp>
#include <reprise/app/settings.hpp>
#include <reprise/inspector/panel.hpp>
#include <reprise/render/scaling.hpp>
#include <reprise/render/texture_filter.hpp>
#include <reprise/world/rules.hpp>

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace reprise {

class Game;
struct LoadProgress;

/// The options of a `Game`.
struct GameOptions {
    /// Shown on the window. By default, the program's name.
    std::string title{};
    /// The logical resolution. The window size is a multiple of it.
    Vec2i size{320, 180};
    /// How the logical screen is fitted to the window.
    Scaling scaling = Scaling::pixels;
    /// The clear colour.
    Color background{0, 0, 0};
    /// The rate of the fixed timestep, from 1 to 1000.
    int ticks_per_second = 60;
    /// The number of local players, up to `max_players`.
    int players = 1;
    /// The folder of assets to load before the first tick: by default all, and with `std::nullopt` none. The rest
    /// load when they are asked for or needed.
    std::optional<std::string> preload = "";
    /// How many sound effects can play at once.
    int voices = 32;
    /// Names the player's folder and marks saves, such as "org.example.caverns". It must never change. Without one the
    /// title names the folder, and a game that gains one starts from a copy of that folder.
    std::string id{};
    /// The window's icon. It should be square; a small one is enlarged with hard edges.
    Image icon{};
    /// The language that the game's own texts are written in, as a tag such as "en" or "pt-BR".
    std::string language = "en";
    /// The images whose filter is not the one that `scaling` gives. Of those entries that fit an image, the last
    /// counts.
    std::vector<ImageFilter> image_filters{};
};

/// What `--help` says about one field of a game's flags.
struct FlagHelp {
    std::string field{};
    std::string text{};
};

namespace detail {

/// State that lasts from run to run.
struct StoredType {
    const TypeInfo* type = nullptr;
    const void* (*find)(const World&) = nullptr;

    template <class State>
    static StoredType of() {
        return {&type_of<State>(), [](const World& world) -> const void* { return &world.game_wide().get<State>(); }};
    }
};

/// A stick that moves each player's pointer.
struct PointerStick {
    Directions controls{};
    float speed = 0;
};

/// What a `Game` knows beside its rules.
struct GameSetup {
    GameOptions options{};
    std::vector<Binding> bindings{};
    const TypeInfo* flags = nullptr;
    std::vector<FlagHelp> flag_help{};
    std::vector<StoredType> stored{};
    std::vector<GamePanel> panels{};
    std::shared_ptr<LoadProgress> load_progress{};
    std::optional<PointerStick> pointer_stick{};
    std::vector<LiveListener> live_listeners{};
    std::vector<std::function<void(const World&, Mailbox&)>> frame_hooks{};
    std::shared_ptr<MailboxQueue> mailbox{}; ///< null until the game asks for one

    static const GameSetup& of(const Game& game);
};

} // namespace detail

/// A game: its systems and listeners, plus its window, input bindings, command-line flags and stored values.
///
///     rp::Game game{{.title = "Hello"}};
///     game.scene<Play>().each(walk);
///     return game.run<Play>(argc, argv);
///
/// A test gives it to a `Simulation` instead of running it.
class Game : public detail::ChainedRulebook<Game> {
public:
    /// Binds all of `rp::actions` to the keyboard, the mouse and gamepads.
    explicit Game(GameOptions options = {});

    /// Declares a button, if it is new, and adds to its controls: `game.bind(attack, {rp::Control::space})`. A
    /// gamepad's controls serve every player, each with their own pad; keys and mouse buttons serve only `player`.
    Game& bind(Action button, std::initializer_list<Control> controls, int player = 0);
    /// The same for an axis: `game.bind_axis(turn, rp::Control::q, rp::Control::e)`
    Game& bind_axis(Action axis, Control negative, Control positive, int player = 0);
    /// The same for a vector: `game.bind_vector(aim, rp::right_stick)`
    Game& bind_vector(Action vector, Directions controls, int player = 0);
    /// Gives each player who has a gamepad a pointer, which this stick moves by up to `screens_per_second` of the
    /// screen's width. Bind `actions::click` to a button of the gamepad too.
    Game& bind_pointer(Directions stick, float screens_per_second = 0.75f);
    /// Removes all of an action's bindings, for all players.
    Game& unbind(Action action);

    /// Declares kept game-wide state whose fields are the game's own flags: `int start_wave` is `--start-wave N`.
    /// A `bool` is a switch. An asset handle, such as a `Map`, opens the file that is named.
    template <class Flags>
    Game& flags(std::vector<FlagHelp> help = {}) {
        kept<Flags>();
        return declare_flags(detail::type_of<Flags>(), std::move(help));
    }

    /// Declares kept game-wide state that persists between runs, in the player's folder, such as a high score.
    template <class State>
    Game& stored() {
        kept<State>();
        return declare_stored(detail::StoredType::of<State>());
    }

    /// Calls `listener(const Event&)` once for each such event of a live run, in any scene, when its tick is final.
    /// It is never called for a replay, a rewind or the second run of `--verify`. It is outside the simulation, so it
    /// may capture, and it gets no world: `game.on_live([&](const Won&) { store.unlock("winner"); })`.
    template <class F>
    Game& on_live(F listener) {
        setup_.live_listeners.push_back(detail::live_listener(std::move(listener)));
        return *this;
    }
    /// Calls `hook` before the ticks of each frame of a live run, with the top scene: the place to poll an outside
    /// service. It may capture. What it posts arrives on the next tick.
    Game& on_frame(std::function<void(const World&, Mailbox&)> hook);
    /// The mailbox that `on_frame` hooks get, for callbacks and other threads to keep.
    Mailbox mailbox();

    /// Adds a tab to the inspector. `fill` gets the top scene; it is presentation, so it may capture.
    Game& panel(std::string title, std::function<void(const World&, Panel&)> fill);

    /// Runs the game from `Scene`, as the command line says, and returns the exit status for `main`.
    template <class Scene>
    int run(int argc, const char* const* argv) {
        first_scene<Scene>();
        return run(argc, argv);
    }
    /// The same, from the scene that `first_scene` named.
    int run(int argc, const char* const* argv) const;

    /// As `run`, but the loop is the caller's: it reads the command line, opens the window, enters `Scene`, and
    /// returns.
    template <class Scene>
    App start(int argc, const char* const* argv) {
        first_scene<Scene>();
        return start(argc, argv);
    }
    /// The same, from the scene that `first_scene` named.
    App start(int argc, const char* const* argv) const;

    /// The progress of background loading, for a draw callback to capture. It is updated while the game runs.
    std::shared_ptr<const LoadProgress> load_progress() const { return setup_.load_progress; }
    /// The options that it was constructed with.
    const GameOptions& options() const { return setup_.options; }

private:
    friend struct detail::GameSetup;
    Game& declare_flags(const detail::TypeInfo& type, std::vector<FlagHelp> help);
    Game& declare_stored(detail::StoredType stored);
    void add_binding(const Binding& binding);

    detail::GameSetup setup_;
};

} // namespace reprise
