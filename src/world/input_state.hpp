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

/// One player's input, other than actions.
struct PlayerState : PlayerNode {
    // These end with their tick.
    Vec2 scroll{};
    std::string text{};
    std::vector<TextEdit> edits{};
    bool text_swallowed = false;
    bool edits_swallowed = false;
    bool scroll_swallowed = false;
    bool changed_device = false;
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
    /// Hides what that player sees, from all who share it.
    void swallow_text(int player);
    void swallow_scroll(int player);
    void swallow_edits(int player);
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

    struct TouchEdge {
        TouchPoint touch;
        bool down;
    };

    /// The player whose pointer, wheel or text this one sees.
    int pointer_source(int player) const { return players_[player].pointer ? player : 0; }
    int scroll_source(int player) const { return players_[player].scroll != Vec2{} ? player : pointer_source(player); }
    int text_source(int player) const { return players_[player].text.empty() ? pointer_source(player) : player; }
    /// Its place in `states_`; throws if the action or the player does not exist.
    std::size_t index_of(Action action, int player) const;
    void check(const InputFrame& frame) const;
    void end_last_tick();
    void apply(const ActionChange& change);
    void apply(const PlayerInput& input);
    void apply(const TouchChange& change);
    void announce_actions(World& game_wide);

    std::span<const ActionInfo> actions_;
    std::vector<ActionState> states_; ///< for each action, for each player
    std::vector<Edge> edges_;
    std::array<PlayerState, max_players> players_{}; ///< the first always has a pointer
    std::vector<TouchPoint> touches_;
    std::vector<TouchEdge> touch_edges_;
    Vec2 motion_{};
    bool changed_ = false; ///< whether anything is set that ends with its tick
    mutable bool text_was_read_ = false;
    std::array<bool, max_players> gamepads_{};
};

} // namespace reprise::detail
