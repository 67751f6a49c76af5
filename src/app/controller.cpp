#include <reprise/app/controller.hpp>

#include "app/injection.hpp"
#include "app/rebinding.hpp"
#include "app/warn.hpp"
#include "core/internal.hpp"
#include "sim/internal.hpp"
#include "ui/internal.hpp"

#include <algorithm>
#include <array>

namespace reprise {
namespace {

constexpr float press_level = 0.5f;
/// Lower than `press_level`, so that a stick resting near that does not chatter.
constexpr float release_level = 0.4f;

bool counts_as_held(Vec2 value) { return length(value) >= press_level; }

/// How far every control of every device is down, and which player has which gamepad.
class DeviceLevels {
public:
    struct ControlState {
        float level = 0;
        /// It counts as up until it has been let go.
        bool muted = false;
    };

    explicit DeviceLevels(int players) : players_(players) {}

    /// Gives a gamepad to the first of the players who have fewest.
    void join(int pad, InputFrame& frame) {
        if (player_of(pad) >= 0) return;
        int chosen = 0;
        for (int player = 1; player < players_; ++player) {
            if (pad_count(player) < pad_count(chosen)) chosen = player;
        }
        if (pad_count(chosen) == 0) frame.devices.push_back({chosen, true});
        pads_.push_back({pad, chosen});
    }

    void leave(int pad, InputFrame& frame) {
        const int player = player_of(pad);
        if (player < 0) return;
        std::erase_if(pads_, [&](const Pad& known) { return known.id == pad; });
        if (pad_count(player) == 0) frame.devices.push_back({player, false});
    }

    /// -1 for a gamepad that has not joined.
    int player_of(int pad) const {
        const auto found = std::ranges::find(pads_, pad, &Pad::id);
        return found == pads_.end() ? -1 : found->player;
    }

    /// Null for a control that does not exist, or one of a gamepad that has not joined.
    ControlState* find(Control control, int pad) {
        const auto index = static_cast<int>(control);
        if (index >= detail::control_count) return nullptr;
        if (!on_gamepad(control)) return &keyboard_[index];
        const auto found = std::ranges::find(pads_, pad, &Pad::id);
        return found == pads_.end() ? nullptr : &found->states[index];
    }

    /// From 0 to 1, past the dead zone, on whichever of this player's devices has it furthest down.
    float level(Control control, int player) const {
        if (!on_gamepad(control)) return live_level(keyboard_, control);
        float furthest = 0;
        for (const Pad& pad : pads_) {
            if (pad.player == player) furthest = std::max(furthest, live_level(pad.states, control));
        }
        return furthest;
    }

private:
    using ControlStates = std::array<ControlState, detail::control_count>;
    struct Pad {
        int id = 0;
        int player = 0;
        ControlStates states{};
    };

    static float live_level(const ControlStates& states, Control control) {
        const auto of = [&](Control one) { return states[static_cast<int>(one)].level; };
        if (states[static_cast<int>(control)].muted || of(control) == 0) return 0;

        // A stick's dead zone is round, so that it does not pull a slight angle onto an axis.
        float tilt = of(control);
        for (const Directions& stick : {left_stick, right_stick}) {
            if (control < stick.left || control > stick.down) continue;
            tilt = length({of(stick.right) - of(stick.left), of(stick.down) - of(stick.up)});
        }
        constexpr float dead_zone = 0.2f, full_tilt = 0.95f;
        if (tilt <= dead_zone) return 0;
        return of(control) / tilt * std::min(1.f, (tilt - dead_zone) / (full_tilt - dead_zone));
    }

    int pad_count(int player) const { return static_cast<int>(std::ranges::count(pads_, player, &Pad::player)); }

    int players_;
    ControlStates keyboard_{};
    std::vector<Pad> pads_;
};

/// One player's action.
struct ActionSlot {
    ActionInfo info{};
    int player = 0;
    std::vector<Binding> bindings{};
    Vec2 value{};
    /// Whether it has gone down or up in the frame that is being filled.
    bool flipped = false;

    Vec2 value_from(const DeviceLevels& devices) const { return in_steps(exact_value_from(devices), action_steps); }

    Vec2 exact_value_from(const DeviceLevels& devices) const {
        Vec2 sum;
        for (const Binding& binding : bindings) sum += binding.value * devices.level(binding.control, player);
        const Vec2 sides{std::clamp(sum.x, -1.f, 1.f), std::clamp(sum.y, -1.f, 1.f)};
        switch (info.kind) {
        case ActionKind::vector: return length(sides) > 1 ? normalized(sides) : sides;
        case ActionKind::axis: return {sides.x, 0};
        case ActionKind::button: break;
        }
        const bool stays_held = counts_as_held(value) && sides.x >= release_level;
        return {std::max(sides.x, stays_held ? press_level : 0), 0};
    }
};

} // namespace

class Controller::State {
public:
    explicit State(const Game& game)
        : actions_(game.actions().begin(), game.actions().end()), defaults_(detail::GameSetup::of(game).bindings),
          devices_(game.options().players) {
        for (const ActionInfo& info : game.actions()) {
            for (int player = 0; player < game.options().players; ++player) slots_.push_back({info, player});
        }
        bind({});
    }

    void take(const DeviceEvent& event) {
        // Of a run of pointer moves only the last matters, and a paused game would pile them up.
        const auto is_move = [](const DeviceEvent& one) { return one.kind == DeviceEvent::Kind::pointer; };
        if (is_move(event) && !queue_.empty() && is_move(queue_.back())) queue_.pop_back();
        queue_.push_back(event);
    }

    void fill(InputFrame& frame, const World& world) {
        for (ActionSlot& slot : slots_) slot.flipped = false;
        clicked_ = false;
        rebinding_ = world.get<Controls>().rebinding;
        if (const std::vector<Binding>& own = world.get<Settings>().controls; own != own_bindings_) {
            bind(own);
            send_changes(frame);
        }
        auto next = queue_.begin();
        has_text_field_ = widgets::has_focused_text_field(world) || widgets::has_focused_text_field(world.game_wide());
        while (next != queue_.end() && apply(*next, frame)) ++next;
        queue_.erase(queue_.begin(), next);
    }

private:
    void bind(const std::vector<Binding>& own) {
        own_bindings_ = own;
        for (const Binding& binding : own) warn_if_unknown(binding);
        for (ActionSlot& slot : slots_)
            slot.bindings = bindings_in_force(defaults_, own, slot.info.action, slot.player);
    }

    /// A settings file may have been typed by hand, or written by another version of the game.
    void warn_if_unknown(const Binding& binding) const {
        if (std::ranges::count(actions_, binding.action, &ActionInfo::action) > 0) return;
        const std::string_view name = binding.action.name.view();
        warn("the settings bind a control to \"{}\", which is no action of this game{}", name,
             nearest_hint(name, actions_, detail::name_of_action));
    }

    /// False if the event must wait for the next tick.
    bool apply(const DeviceEvent& event, InputFrame& frame) {
        switch (event.kind) {
        case DeviceEvent::Kind::control: return move_control(event, frame);
        case DeviceEvent::Kind::pointer:
            // The game must see a click where it happened.
            if (clicked_) return false;
            frame.pointer = in_steps(event.position, pointer_steps);
            break;
        case DeviceEvent::Kind::scroll:
            // A touchpad scrolls by less than a step at a time.
            unsent_scroll_ += event.position;
            frame.scroll += in_steps(unsent_scroll_, pointer_steps);
            unsent_scroll_ -= in_steps(unsent_scroll_, pointer_steps);
            break;
        case DeviceEvent::Kind::text:
            // A text field gets text and commands on separate ticks, and so in their order.
            if (has_text_field_ && std::ranges::any_of(slots_, &ActionSlot::flipped)) return false;
            frame.text += event.text.view();
            break;
        case DeviceEvent::Kind::pad_joined: devices_.join(event.pad, frame); break;
        case DeviceEvent::Kind::pad_left:
            if (std::ranges::any_of(slots_, &ActionSlot::flipped)) return false;
            devices_.leave(event.pad, frame);
            send_changes(frame);
            break;
        }
        return true;
    }

    bool move_control(const DeviceEvent& event, InputFrame& frame) {
        DeviceLevels::ControlState* state = devices_.find(event.control, event.pad);
        if (!state) return true;
        const DeviceLevels::ControlState before = *state;
        const bool chosen = before.level < press_level && event.level >= press_level && answers_rebinding(event);
        const bool types = has_text_field_ && is_typing_key(event);
        if (has_text_field_ && !types && event.level >= press_level && !frame.text.empty()) return false;
        *state = {event.level, chosen || types || (before.muted && event.level >= release_level / 2)};

        const auto flips_again = [&](const ActionSlot& slot) {
            return slot.flipped && counts_as_held(slot.value_from(devices_)) != counts_as_held(slot.value);
        };
        if (std::ranges::any_of(slots_, flips_again)) {
            *state = before;
            return false;
        }
        if (chosen) {
            const Control control = event.control == Control::escape ? Control::none : event.control;
            frame.injections.push_back(event_injection(ControlChosen{control}));
            rebinding_.reset();
        }
        clicked_ = clicked_ || (event.control >= Control::mouse_left && event.control <= Control::mouse_forward);
        send_changes(frame);
        return true;
    }

    /// Whether an event of the queue is the press of a key whose text follows it.
    bool is_typing_key(const DeviceEvent& event) const {
        const bool is_key_press = event.control < Control::mouse_left && event.level >= press_level;
        return is_key_press && &event != &queue_.back() && (&event + 1)->kind == DeviceEvent::Kind::text;
    }

    bool answers_rebinding(const DeviceEvent& event) const {
        return rebinding_ && (!on_gamepad(event.control) || devices_.player_of(event.pad) == rebinding_->player);
    }

    void send_changes(InputFrame& frame) {
        for (ActionSlot& slot : slots_) {
            const Vec2 value = slot.value_from(devices_);
            if (value == slot.value) continue;
            slot.flipped = slot.flipped || counts_as_held(value) != counts_as_held(slot.value);
            slot.value = value;
            const auto earlier = std::ranges::find_if(frame.actions, [&](const ActionChange& change) {
                return change.action == slot.info.action && change.player == slot.player;
            });
            (earlier == frame.actions.end() ? frame.actions.emplace_back() : *earlier) = {slot.info.action, value,
                                                                                          slot.player};
        }
    }

    std::vector<ActionInfo> actions_;
    std::vector<Binding> defaults_;
    std::vector<Binding> own_bindings_;
    DeviceLevels devices_;
    std::vector<ActionSlot> slots_;
    std::vector<DeviceEvent> queue_;
    std::optional<RebindRequested> rebinding_;
    Vec2 unsent_scroll_{};
    bool clicked_ = false;
    bool has_text_field_ = false; ///< Whether one has the focus.
};

Controller::Controller(const Game& game) : state_(std::make_unique<State>(game)) {}
Controller::~Controller() = default;

void Controller::take(const DeviceEvent& event) { state_->take(event); }
void Controller::fill(InputFrame& frame, const World& world) { state_->fill(frame, world); }

} // namespace reprise
