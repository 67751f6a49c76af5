#pragma once

#include <reprise/events/ticket.hpp>
#include <reprise/inspector/panel.hpp>
#include <reprise/platform/device_event.hpp>
#include <reprise/world/input_frame.hpp>

#include <memory>
#include <span>
#include <string>

// All that `app`, its one user, and the inspector know of each other. It shows nothing of Dear ImGui.
namespace reprise {

class Presenter;
class Simulation;
struct ScreenOptions;
namespace inspector {
class Transport;
}

/// A run, as the inspector drives it. Its *present* is the tick after the newest that has run.
class InspectedRun {
public:
    virtual Simulation& simulation() = 0;

    /// Adds to the input of the next new tick.
    virtual void inject(Injection injection) = 0;
    /// Runs the present tick.
    virtual void tick() = 0;
    /// All the input of the last `tick`, even if that threw.
    virtual const InputFrame& newest_input() const = 0;
    /// Runs a past tick again, and leaves no trace of that in the run's files.
    virtual void repeat_tick(const InputFrame& input) = 0;
    /// Makes the simulation's tick the present, and gives the player the controls from there.
    virtual void take_over() = 0;

    /// Whether `tick` must wait for a later frame, as it does while a browser stores a slot. Past ticks may repeat.
    virtual bool waiting() const { return false; }
    /// Whether no tick follows the present.
    virtual bool ended() const = 0;
    /// Why it has failed a check, such as an invariant; or nothing.
    virtual std::string_view failure() const = 0;
    /// Whether the player has the controls at the present.
    virtual bool takes_live_input() const = 0;
    /// Whether its input comes from a recording, which nothing can be added to.
    virtual bool replaying() const = 0;
    /// The tick up to which a recording or a script gives the input; 0 if there is none.
    virtual Tick known_until() const = 0;

protected:
    ~InspectedRun() = default;
};

struct InspectorOptions {
    bool open = false;
    std::size_t rewind_bytes = 0;
    std::span<const detail::GamePanel> panels{};
};

/// Stands between the frame loop and the run, open or not, so that it has the past when it is opened.
class Inspector {
public:
    virtual ~Inspector() = default;

    /// Call it once the run has started, before all that follows.
    virtual void begin() = 0;
    /// For the replay bar, which steers the run as the inspector's own buttons do.
    virtual inspector::Transport& transport() = 0;
    virtual void take_over() = 0;

    /// False if the event is for the game; its pointer then counts from the corner of the game's part of the window.
    virtual bool take(DeviceEvent& event) = 0;
    /// That part.
    virtual Rect game_area(Vec2i drawable) const = 0;
    /// Whether its panes are shown, and so need the mouse and the keyboard.
    virtual bool is_open() const = 0;

    /// How fast time is to pass; 0 while the game is paused or on its way to another tick.
    virtual double speed() const = 0;
    /// Runs the ticks that are due at that speed, and those that the user asked for.
    virtual void advance(int due_ticks) = 0;
    /// Draws the game, `fraction` of the way through its last tick, and then itself.
    virtual void draw(Vec2i drawable, float fraction) = 0;

    /// Whether the run has ended and nobody is looking at it.
    virtual bool finished() const = 0;
    /// Goes back to the present, and throws what a tick threw there.
    virtual void leave() = 0;
};

/// Whether this program is linked for players, as `ship` does with the property REPRISE_NO_INSPECTOR.
bool is_shipped();

/// Null in a program that is linked without the inspector. Make it before the run starts; all that it is given must
/// outlive it.
std::unique_ptr<Inspector> make_inspector(InspectedRun& run, Presenter& presenter, const ScreenOptions& screen,
                                          const InspectorOptions& options);

struct ReplayBarOptions {
    std::size_t rewind_bytes = 0;
    /// Whether a divergence on any tick would be noticed.
    bool is_checked = false;
    /// A line for each doubt about the recording.
    std::string warnings{};
};

/// In a page, wraps `inspector`, which may be null, in one that also shows a bar to pause, seek and take over a replay.
/// Elsewhere it does nothing. Call it before `Inspector::begin`.
void add_replay_bar(std::unique_ptr<Inspector>& inspector, InspectedRun& run, Presenter& presenter,
                    const ReplayBarOptions& options);

} // namespace reprise
