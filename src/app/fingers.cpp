#include "app/fingers.hpp"

#include "app/device_levels.hpp"
#include "core/internal.hpp"
#include "ui/internal.hpp"
#include "world/internal.hpp"

#include <algorithm>

namespace reprise {
namespace {

/// The nearest of the controls that have `point` within `reach` of their radii, or null.
template <class Round>
const Round* nearest_within(const std::vector<Round>& controls, Vec2 point, float reach) {
    const Round* nearest = nullptr;
    for (const Round& control : controls) {
        const float radii = length(point - control.center) / control.radius;
        if (!(radii >= 0 && radii < reach)) continue;
        reach = radii;
        nearest = &control;
    }
    return nearest;
}

bool is_on_widget(const World& world, Vec2 point) {
    for (int depth = 0; depth <= detail::scene_count(world); ++depth) {
        const World& scene = detail::world_at_depth(world, depth);
        if (detail::gets_input(scene) && widgets::widget_at(scene, point)) return true;
    }
    return false;
}

Vec2 stick_value(const TouchStick& stick, Vec2 position, Action action) {
    constexpr float dead_zone = 0.15f;
    const Vec2 offset = position - stick.center;
    const Vec2 tilt = normalized(offset) * past_dead_zone(length(offset) / stick.radius, dead_zone);
    if (!stick.action.name.empty()) return action == stick.action ? tilt : Vec2{};
    if (action == actions::left) return {std::max(-tilt.x, 0.f), 0};
    if (action == actions::right) return {std::max(tilt.x, 0.f), 0};
    if (action == actions::up) return {std::max(-tilt.y, 0.f), 0};
    if (action == actions::down) return {std::max(tilt.y, 0.f), 0};
    return {};
}

} // namespace

void Fingers::update(const World& world) {
    const auto* controls = detail::state_with_input<TouchControls>(world);
    controls_ = controls ? *controls : TouchControls{};
    const auto check = [&](const auto& control) {
        // This throws for an action that does not exist.
        if (!control.action.name.empty()) world.input().held(control.action);
        if (control.player < 0 || control.player >= players_)
            fail("TouchControls: there is no player {}, for GameOptions::players is {}", control.player, players_);
    };
    std::ranges::for_each(controls_.sticks, check);
    std::ranges::for_each(controls_.buttons, check);
    for (Finger& finger : fingers_) {
        const bool lost_stick = finger.role == Role::stick && !stick_at(finger.start);
        const bool lost_button = finger.role == Role::button && !button_at(finger.start);
        if (lost_stick || lost_button) finger.role = Role::idle;
    }
}

void Fingers::touch(int number, Vec2 position, const World& world) {
    Finger& finger = fingers_[number];
    finger.position = position;
    if (finger.role != Role::lifted) return;

    const bool is_free = !is_on_widget(world, position);
    const int owner = owner_of(position);
    if (const TouchButton* button = is_free ? button_at(position) : nullptr) {
        finger = {Role::button, button->player, position, position};
    } else if (const TouchStick* stick = is_free ? stick_at(position) : nullptr) {
        finger = {Role::stick, stick->player, position, position};
    } else {
        finger = {clicks(owner) ? Role::idle : Role::pointer, owner, position, position};
    }
}

Vec2 Fingers::value_of(Action action, int player) const {
    Vec2 sum;
    for (const Finger& finger : fingers_) {
        if (finger.player != player) continue;
        if (const TouchStick* stick = finger.role == Role::stick ? stick_at(finger.start) : nullptr)
            sum += stick_value(*stick, finger.position, action);
        const TouchButton* button = finger.role == Role::button ? button_at(finger.position) : nullptr;
        if (button && button->action == action && button->player == player) sum += Vec2{1, 0};
    }
    return sum;
}

bool Fingers::clicks(int player) const {
    return std::ranges::any_of(
        fingers_, [&](const Finger& finger) { return finger.role == Role::pointer && finger.player == player; });
}

const TouchStick* Fingers::stick_at(Vec2 point) const { return nearest_within(controls_.sticks, point, 2); }
const TouchButton* Fingers::button_at(Vec2 point) const { return nearest_within(controls_.buttons, point, 1.5f); }

int Fingers::owner_of(Vec2 point) const {
    for (int player = 0; player < std::min(players_, static_cast<int>(controls_.areas.size())); ++player) {
        if (controls_.areas[player].contains(point)) return player;
    }
    return 0;
}

} // namespace reprise
