#pragma once

#include "app/live_events.hpp"
#include "app/run_setup.hpp"

#include <reprise/app/controller.hpp>
#include <reprise/platform/window.hpp>

namespace reprise {

/// Has the window and the gamepads follow the game: the title, the icon, vsync, the cursor, text input, the clipboard
/// and rumble. All but the first three wait until the player has the controls.
class DeviceOutput : NonCopyable {
public:
    /// Make it before the run starts. All that it is given must outlive it.
    DeviceOutput(RunSetup& setup, Window& window, const Controller& controller);

    /// Call it after each frame's ticks, `seconds` after the last call. The game is shown in `area` of the drawable.
    /// While the user is `inspecting`, the mouse and the keyboard are not the game's alone.
    void update(double seconds, Rect area, bool inspecting);

private:
    /// What a player's gamepad was last told.
    struct Motors {
        int pad = 0;
        float strong = 0, weak = 0;
    };

    struct ShownCursor {
        CursorShape shape = CursorShape::arrow;
        Image image{};
        Vec2i hotspot{};
        int scale = 1;

        friend bool operator==(const ShownCursor&, const ShownCursor&) = default;
    };

    std::vector<detail::LiveListener> listeners();
    const World& world() const { return run_.simulation().world(); }
    void show_cursor(const Cursor& cursor, float scale);
    void set_text_mode(double seconds, Rect screen, bool playing, bool inspecting);
    void answer_clipboard();
    void add_rumble(const Rumble& rumble);
    void run_motors(int player);

    const RunSetup& setup_;
    Run& run_;
    Window& window_;
    const Controller& controller_;
    LiveEvents events_;
    std::string title_;
    ShownCursor cursor_;
    int clipboard_requests_ = 0;  ///< that wait for an answer
    bool editing_ = false;        ///< whether a text field was open
    double seconds_of_text_ = 0;  ///< for which keys go on giving text
    std::vector<Rumble> rumbles_; ///< with the seconds that each has left
    std::array<Motors, max_players> motors_{};
};

} // namespace reprise
