#include "app/rebinding.hpp"

#include "world/internal.hpp"

#include <algorithm>
#include <utility>

namespace reprise {
namespace {

/// The player's own bindings, which are first given the game's for this action if they have none.
std::vector<Binding>& own_bindings(World& world, Action action, int player) {
    const auto is_meant = [&](const Binding& binding) { return binding.action == action && binding.player == player; };
    std::vector<Binding>& own = world.get<Settings>().controls;
    if (std::ranges::none_of(own, is_meant))
        std::ranges::copy_if(world.get<Controls>().defaults, std::back_inserter(own), is_meant);
    return own;
}

/// Each player has their own gamepad, and all share the keyboard.
std::vector<Binding> clashes_with(const World& world, const Binding& chosen) {
    std::vector<Binding> clashes;
    for (const ActionInfo& info : detail::actions_of(world)) {
        for (int player = 0; player < max_players; ++player) {
            if (on_gamepad(chosen.control) && player != chosen.player) continue;
            const auto bindings =
                bindings_in_force(world.get<Controls>().defaults, world.get<Settings>().controls, info.action, player);
            std::ranges::copy_if(bindings, std::back_inserter(clashes), [&](const Binding& binding) {
                return binding.control == chosen.control && binding != chosen;
            });
        }
    }
    return clashes;
}

void rebind(World& world, const RebindRequested& request, Control control) {
    const auto is_meant = [&](const Binding& binding) {
        return binding.action == request.action && binding.player == request.player;
    };
    std::vector<Binding>& own = own_bindings(world, request.action, request.player);
    std::erase_if(own, [&](const Binding& binding) {
        const bool same_kind = binding.value == request.value && on_gamepad(binding.control) == on_gamepad(control);
        return is_meant(binding) && (same_kind || binding.control == control || binding.control == Control::none);
    });
    const auto place = on_gamepad(control) ? own.end() : std::ranges::find_if(own, is_meant);
    own.insert(place, {request.action, control, request.player, request.value});
}

void end_rebinding(World& world, Control control) {
    const auto request = std::exchange(world.get<Controls>().rebinding, std::nullopt);
    if (!request) return;
    if (control != Control::none) rebind(world, *request, control);
    world.game_wide().send(
        RebindEnded{request->action, request->player, control,
                    clashes_with(world, {request->action, control, request->player, request->value})});
}

} // namespace

void add_rebinding_rules(Rulebook& rules) {
    rules.kept<Controls>();
    rules.on([](World& world, const RebindRequested& request) {
        // This throws for an action or a player that does not exist.
        world.input(request.player).held(request.action);
        world.get<Controls>().rebinding = request;
    });
    rules.on([](World& world, const ControlChosen& chosen) { end_rebinding(world, chosen.control); });
    rules.on(
        [](World& world, const KeyboardLayoutChanged& layout) { world.get<Controls>().key_labels = layout.labels; });
    rules.on([](World& world, const SceneLeft&) { end_rebinding(world, Control::none); });
}

std::vector<Binding> bindings_in_force(std::span<const Binding> defaults, std::span<const Binding> own, Action action,
                                       int player) {
    const auto is_meant = [&](const Binding& binding) { return binding.action == action && binding.player == player; };
    std::vector<Binding> bindings;
    std::ranges::copy_if(std::ranges::any_of(own, is_meant) ? own : defaults, std::back_inserter(bindings), is_meant);
    // A settings file may hold anything.
    std::erase_if(bindings, [](const Binding& binding) {
        const bool real = binding.control != Control::none && static_cast<int>(binding.control) < detail::control_count;
        return !real || !(length(binding.value) <= 2);
    });
    return bindings;
}

std::vector<Control> controls_of(const World& world, Action action, int player) {
    std::vector<Control> controls;
    const auto& defaults = world.get<Controls>().defaults;
    const auto& own = world.get<Settings>().controls;
    for (const Binding& binding : bindings_in_force(defaults, own, action, player)) controls.push_back(binding.control);
    return controls;
}

Control control_for(const World& world, Action action, int player) {
    const InputDevice device = world.input(player).device();
    if (device == InputDevice::touch) return Control::none;
    for (const Control control : controls_of(world, action, player)) {
        if (on_gamepad(control) == is_gamepad(device)) return control;
    }
    return Control::none;
}

void unbind(World& world, const Binding& binding) {
    std::vector<Binding>& own = own_bindings(world, binding.action, binding.player);
    std::erase(own, binding);
    // With no entry at all, the game's bindings would come back.
    const auto is_meant = [&](const Binding& one) {
        return one.action == binding.action && one.player == binding.player;
    };
    if (std::ranges::none_of(own, is_meant)) own.push_back({binding.action, Control::none, binding.player});
}

} // namespace reprise
