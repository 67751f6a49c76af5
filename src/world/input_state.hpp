#pragma once

#include "world/state_tree.hpp"

#include <reprise/world/input_frame.hpp>
#include <reprise/world/rules.hpp>

#include <vector>

namespace reprise::detail {

inline std::string_view name_of_action(const ActionInfo& info) { return info.action.name.view(); }

struct ActionState {
    Vec2 value{};
    EventId press = 0;
    bool held = false;
    bool pressed = false;
    bool released = false;
    bool swallowed = false; ///< hidden from the game until it is let go
    bool announced = false; ///< the game was told of this press, and so will be told of the release
};

/// Sent in place of `ActionPressed` for a press that the UI took, so that what the UI does has a cause.
struct ActionSwallowed {
    Action action{};
    int player = 0;
};

/// The input of all players, as the frames so far have set it.
class InputState {
public:
    explicit InputState(std::span<const ActionInfo> actions);

    /// Takes in a tick's frame. If it is invalid, throws and changes nothing.
    void begin_tick(const InputFrame& frame);
    /// Sends the events for that frame.
    void announce(const InputFrame& frame, World& game_wide);

    Input view(int player, InputView view) const;
    void swallow(Action action, int player);
    void swallow_text() { text_swallowed_ = true; }
    void swallow_scroll() { scroll_swallowed_ = true; }
    /// Whether the game has called `Input::text` since the last tick began, in a scene that gets input. Not state.
    bool text_was_read() const { return text_was_read_; }
    /// What `Input::text` would give, for the engine's widgets, whose looking does not count as reading.
    static std::string_view peek_text(const Input& input);

    void capture(InputNode& node) const;
    /// Passes over actions that the game no longer has.
    void restore(const InputNode& node);

private:
    friend class reprise::Input;

    struct Edge {
        std::size_t state;
        bool down;
    };

    /// Its place in `states_`; throws if the action or the player does not exist.
    std::size_t index_of(Action action, int player) const;
    void check(const InputFrame& frame) const;
    void apply(const ActionChange& change);

    std::span<const ActionInfo> actions_;
    std::vector<ActionState> states_; ///< for each action, for each player
    std::vector<Edge> edges_;
    Vec2 pointer_{};
    Vec2 scroll_{};
    std::string text_;
    bool changed_ = false; ///< whether any of `states_` has a flag that ends with its tick
    bool text_swallowed_ = false;
    mutable bool text_was_read_ = false;
    bool scroll_swallowed_ = false;
    std::array<bool, max_players> gamepads_{};
};

} // namespace reprise::detail
