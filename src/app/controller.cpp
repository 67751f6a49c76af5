#include <reprise/app/controller.hpp>

#include "app/device_levels.hpp"
#include "app/fingers.hpp"
#include "app/injection.hpp"
#include "app/rebinding.hpp"
#include "app/text_focus.hpp"
#include "app/warn.hpp"
#include "core/internal.hpp"
#include "sim/internal.hpp"

#include <algorithm>
#include <array>

namespace reprise {
namespace {

constexpr float press_level = 0.5f;
/// Lower than `press_level`, so that a stick resting near that does not chatter.
constexpr float release_level = 0.4f;

bool counts_as_held(Vec2 value) { return length(value) >= press_level; }

bool is_mouse_button(Control control) { return control >= Control::mouse_left && control <= Control::mouse_forward; }

bool is_typing(const DeviceEvent& event) {
    using enum DeviceEvent::Kind;
    return event.kind == text || event.kind == paste || event.kind == edit ||
           (event.kind == composition && !event.text.empty());
}

/// One player's action.
struct ActionSlot {
    ActionInfo info{};
    int player = 0;
    std::vector<Binding> bindings{};
    Vec2 value{};
    /// Whether it has gone down or up in the frame that is being filled.
    bool flipped = false;

    Vec2 value_from(const DeviceLevels& devices, const Fingers& fingers) const {
        Vec2 sum = fingers.value_of(info.action, player);
        const bool clicks = fingers.clicks(player);
        if (clicks && info.action == actions::click) sum += Vec2{1, 0};
        for (const Binding& binding : bindings) {
            const bool touched = clicks && binding.control == Control::mouse_left;
            sum += binding.value * (touched ? 1 : devices.level(binding.control, player));
        }
        return in_steps(limited(sum), action_steps);
    }

    Vec2 limited(Vec2 sum) const {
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
          pointer_stick_(detail::GameSetup::of(game).pointer_stick), players_(game.options().players),
          devices_(players_), fingers_(players_) {
        for (const ActionInfo& info : game.actions()) {
            for (int player = 0; player < players_; ++player) slots_.push_back({info, player});
        }
        bind({});
    }

    void take(const DeviceEvent& event) {
        // Of a run of the mouse's moves only the sum matters, and a paused game would pile them up.
        const bool continues =
            !queue_.empty() && queue_.back().kind == event.kind && !queue_.back().finger && !event.finger;
        if (continues && event.kind == DeviceEvent::Kind::pointer) {
            queue_.back().position = event.position;
        } else if (continues && event.kind == DeviceEvent::Kind::motion) {
            queue_.back().position += event.position;
        } else {
            queue_.push_back(event);
        }
    }

    void fill(InputFrame& frame, const World& world) {
        for (ActionSlot& slot : slots_) slot.flipped = false;
        clicked_ = typed_ = edited_ = false;
        finger_moves_ = {};
        follow(world, frame);
        auto next = queue_.begin();
        while (next != queue_.end() && apply(*next, world, frame)) ++next;
        queue_.erase(queue_.begin(), next);
        if (pointer_stick_) move_pointers(*pointer_stick_, world, frame);
        if (key_labels_ != world.get<Controls>().key_labels)
            frame.injections.push_back(event_injection(KeyboardLayoutChanged{key_labels_}));
    }

    std::optional<int> gamepad_of(int player) const {
        const DeviceLevels::Pad* pad = devices_.last_pad_of(player);
        return pad ? std::optional{pad->id} : std::nullopt;
    }

private:
    /// Catches up with what the game has changed: the settings, the on-screen controls and the text focus.
    void follow(const World& world, InputFrame& frame) {
        const auto& settings = world.get<Settings>();
        rebinding_ = world.get<Controls>().rebinding;
        if (settings.controls != own_bindings_) bind(settings.controls);
        devices_.set_dead_zones(settings);
        fingers_.update(world);
        send_changes(frame);

        const auto field = text_focus(world);
        typist_ = field ? std::optional{field->player} : std::nullopt;
        others_keep_keys_ = field && field->owned && !field->editing;
        composing_ = typist_ && !world.input(*typist_).composition().empty();
        for (int player = 0; player < players_; ++player) {
            if (player != typist_ && !world.input(player).composition().empty()) frame.of(player).composition = "";
        }
    }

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

    bool any_flipped() const { return std::ranges::any_of(slots_, &ActionSlot::flipped); }

    /// False if the event must wait for the next tick.
    bool apply(const DeviceEvent& event, const World& world, InputFrame& frame) {
        switch (event.kind) {
        case DeviceEvent::Kind::control: return move_control(event, world, frame);
        case DeviceEvent::Kind::pointer:
            if (event.finger) return move_finger(*event.finger, event, world, frame);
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
        case DeviceEvent::Kind::motion: frame.motion += in_steps(event.position, pointer_steps); break;
        case DeviceEvent::Kind::text:
        case DeviceEvent::Kind::paste:
        case DeviceEvent::Kind::composition:
        case DeviceEvent::Kind::edit: return type(event, frame);
        case DeviceEvent::Kind::pad_joined:
            devices_.join(event.pad, event.family, frame);
            use_pad(event.pad, world, frame);
            break;
        case DeviceEvent::Kind::pad_left: return unplug(event.pad, world, frame);
        case DeviceEvent::Kind::window: frame.window.push_back(event.window); break;
        case DeviceEvent::Kind::key_label: set_key_label(key_labels_, {event.control, event.text}); break;
        }
        return true;
    }

    bool move_control(const DeviceEvent& event, const World& world, InputFrame& frame) {
        DeviceLevels::ControlState* state = devices_.find(event.control, event.pad);
        if (!state) return true;
        const DeviceLevels::ControlState before = *state;
        const bool pressed = before.level < press_level && event.level >= press_level;
        const bool chosen = pressed && answers_rebinding(event);
        const bool types = typist_ && is_typing_key(event) && !is_kept_by_another(event.control);
        if (typist_ && !types && event.level >= press_level && (typed_ || edited_)) return false;
        *state = {event.level, chosen || types || (before.muted && event.level >= release_level / 2)};

        const auto flips_again = [&](const ActionSlot& slot) {
            return slot.flipped && counts_as_held(slot.value_from(devices_, fingers_)) != counts_as_held(slot.value);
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
        clicked_ = clicked_ || is_mouse_button(event.control);
        if (pressed && event.control < Control::mouse_left) last_key_ = event.control;
        if (pressed) note_device(event, world, frame);
        send_changes(frame);
        return true;
    }

    bool move_finger(int number, const DeviceEvent& event, const World& world, InputFrame& frame) {
        if (number < 0 || number >= max_fingers) return true;
        const Fingers::Finger& finger = fingers_[number];
        const bool was_down = finger.role != Fingers::Role::lifted, is_down = event.level > 0;
        if (!was_down && !is_down) return true;
        // Each tap is held for a tick, and the game sees it where it came down.
        if (was_down == is_down ? clicked_ && finger.role == Fingers::Role::pointer : any_flipped()) return false;

        const Vec2 position = in_steps(event.position, pointer_steps);
        if (was_down && finger_moves_[number]) {
            frame.touches[*finger_moves_[number]].position = position;
        } else if (!was_down || position != finger.position) {
            if (was_down) finger_moves_[number] = frame.touches.size();
            frame.touches.push_back({number, position});
        }
        fingers_.touch(number, position, world);
        if (finger.role == Fingers::Role::pointer) {
            append_input(frame, PlayerInput{.player = finger.player, .pointer = position});
            clicked_ = clicked_ || was_down != is_down;
        }
        if (!was_down) use_device(finger.player, InputDevice::touch, world, frame);
        if (!is_down) {
            fingers_.lift(number);
            finger_moves_[number].reset();
            frame.touches.push_back({number});
        }
        send_changes(frame);
        return true;
    }

    bool type(const DeviceEvent& event, InputFrame& frame) {
        const bool is_edit = event.kind == DeviceEvent::Kind::edit;
        const bool is_text = event.kind == DeviceEvent::Kind::text || event.kind == DeviceEvent::Kind::paste;
        if (!typist_) {
            if (is_text) frame.text += event.text;
            return true;
        }
        if (event.kind == DeviceEvent::Kind::text && event.text != "\b" && is_kept_by_another(last_key_)) return true;
        // A text field gets text, edits and commands on separate ticks, and so in their order.
        if (any_flipped() || (is_text && edited_)) return false;
        PlayerInput input{*typist_};
        if (is_edit) input.edits = {event.edit};
        if (is_text) input.text = event.text;
        // Not every input method says that its composition has ended.
        if (!is_edit && (composing_ || !is_text)) input.composition = is_text ? "" : event.text;
        if (input.composition) composing_ = !input.composition->empty();
        append_input(frame, input);
        typed_ = typed_ || is_text;
        edited_ = edited_ || is_edit;
        return true;
    }

    bool unplug(int id, const World& world, InputFrame& frame) {
        if (any_flipped()) return false;
        const DeviceLevels::Pad* pad = devices_.find_pad(id);
        if (!pad) return true;
        const int player = pad->player;
        devices_.leave(id, frame);
        const DeviceLevels::Pad* other = devices_.last_pad_of(player);
        if (is_gamepad(device_of(player, world, frame)))
            use_device(player, other ? other->family : InputDevice::keyboard, world, frame);
        send_changes(frame);
        return true;
    }

    void move_pointers(const detail::PointerStick& stick, const World& world, InputFrame& frame) const {
        const Vec2 screen = world.screen_size();
        for (int player = 0; player < players_; ++player) {
            if (!devices_.last_pad_of(player) || clicked_ || (player == 0 && frame.pointer)) continue;
            const auto level = [&](Control control) { return devices_.level(control, player); };
            const Vec2 tilt{level(stick.controls.right) - level(stick.controls.left),
                            level(stick.controls.down) - level(stick.controls.up)};
            const Input input = world.input(player);
            if (tilt == Vec2{} && input.has_own_pointer()) continue;
            // A slight tilt moves it slowly, for aiming.
            const Vec2 step = tilt * std::min(length(tilt), 1.f) * stick.speed * screen.x * world.dt();
            const Vec2 to = (input.has_own_pointer() ? input.pointer() : screen / 2) + step;
            const Vec2 on_screen{std::clamp(to.x, 0.f, screen.x - 1), std::clamp(to.y, 0.f, screen.y - 1)};
            append_input(frame, PlayerInput{.player = player, .pointer = in_steps(on_screen, pointer_steps)});
        }
    }

    static InputDevice device_of(int player, const World& world, const InputFrame& frame) {
        const auto input = std::ranges::find(frame.players, player, &PlayerInput::player);
        const InputDevice known = world.input(player).device();
        return input == frame.players.end() ? known : input->device.value_or(known);
    }

    static void use_device(int player, InputDevice device, const World& world, InputFrame& frame) {
        if (device != device_of(player, world, frame)) frame.of(player).device = device;
    }

    void use_pad(int id, const World& world, InputFrame& frame) {
        devices_.use(id);
        if (const DeviceLevels::Pad* pad = devices_.find_pad(id)) use_device(pad->player, pad->family, world, frame);
    }

    /// A key counts for the players that it is bound for. With several players, an unbound one counts for none.
    void note_device(const DeviceEvent& press, const World& world, InputFrame& frame) {
        if (on_gamepad(press.control)) return use_pad(press.pad, world, frame);
        for (const ActionSlot& slot : slots_) {
            if (players_ == 1 || std::ranges::count(slot.bindings, press.control, &Binding::control) > 0)
                use_device(slot.player, InputDevice::keyboard, world, frame);
        }
    }

    /// Whether an event of the queue is the press of a key whose text follows it, or that an input method takes.
    bool is_typing_key(const DeviceEvent& event) const {
        const bool is_key_press = event.control < Control::mouse_left && event.level >= press_level;
        return is_key_press && (composing_ || (&event != &queue_.back() && is_typing(*(&event + 1))));
    }

    /// Until a player opens a text field of their own, the keys that are bound for others go on playing, and type
    /// nothing.
    bool is_kept_by_another(Control key) const {
        return others_keep_keys_ && std::ranges::any_of(slots_, [&](const ActionSlot& slot) {
                   return slot.player != typist_ && std::ranges::count(slot.bindings, key, &Binding::control) > 0;
               });
    }

    bool answers_rebinding(const DeviceEvent& event) const {
        const DeviceLevels::Pad* pad = devices_.find_pad(event.pad);
        return rebinding_ && (!on_gamepad(event.control) || (pad && pad->player == rebinding_->player));
    }

    void send_changes(InputFrame& frame) {
        for (ActionSlot& slot : slots_) {
            const Vec2 value = slot.value_from(devices_, fingers_);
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
    std::optional<detail::PointerStick> pointer_stick_;
    int players_;
    DeviceLevels devices_;
    Fingers fingers_;
    std::vector<ActionSlot> slots_;
    std::vector<DeviceEvent> queue_;
    std::vector<KeyLabel> key_labels_;
    Vec2 unsent_scroll_{};
    Control last_key_{}; ///< the one that was pressed last, and so the one that text comes from

    // Of the frame that is being filled.
    std::optional<RebindRequested> rebinding_;
    std::optional<int> typist_;                                          ///< the player whose text field has the focus
    std::array<std::optional<std::size_t>, max_fingers> finger_moves_{}; ///< each finger's move, among the touches
    bool composing_ = false;
    bool others_keep_keys_ = false;
    bool clicked_ = false;
    bool typed_ = false;
    bool edited_ = false;
};

Controller::Controller(const Game& game) : state_(std::make_unique<State>(game)) {}
Controller::~Controller() = default;

void Controller::take(const DeviceEvent& event) { state_->take(event); }
void Controller::fill(InputFrame& frame, const World& world) { state_->fill(frame, world); }
std::optional<int> Controller::gamepad_of(int player) const { return state_->gamepad_of(player); }

} // namespace reprise
