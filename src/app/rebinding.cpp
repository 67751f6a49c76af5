#include "app/rebinding.hpp"

#include <algorithm>
#include <utility>

namespace reprise {
namespace {

bool is_for(const Binding& binding, Action action, int player) {
    return binding.action == action && binding.player == player;
}

bool has_any_for(std::span<const Binding> bindings, Action action, int player) {
    return std::ranges::any_of(bindings, [&](const Binding& binding) { return is_for(binding, action, player); });
}

void rebind(World& world, const RebindRequested& request, Control control) {
    std::vector<Binding>& own = world.get<Settings>().controls;
    if (!has_any_for(own, request.action, request.player)) {
        for (const Binding& binding : world.get<Controls>().defaults) {
            if (is_for(binding, request.action, request.player)) own.push_back(binding);
        }
    }
    std::erase_if(own, [&](const Binding& binding) {
        const bool same_kind = binding.value == request.value && on_gamepad(binding.control) == on_gamepad(control);
        return is_for(binding, request.action, request.player) && (same_kind || binding.control == control);
    });
    const auto first = std::ranges::find_if(
        own, [&](const Binding& binding) { return is_for(binding, request.action, request.player); });
    own.insert(on_gamepad(control) ? own.end() : first, {request.action, control, request.player, request.value});
}

void end_rebinding(World& world, Control control) {
    const auto request = std::exchange(world.get<Controls>().rebinding, std::nullopt);
    if (!request) return;
    if (control != Control::none) rebind(world, *request, control);
    world.game_wide().send(RebindEnded{request->action, request->player, control});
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
    rules.on([](World& world, const SceneLeft&) { end_rebinding(world, Control::none); });
}

std::vector<Binding> bindings_in_force(std::span<const Binding> defaults, std::span<const Binding> own) {
    std::vector<Binding> bindings{own.begin(), own.end()};
    for (const Binding& binding : defaults) {
        if (!has_any_for(own, binding.action, binding.player)) bindings.push_back(binding);
    }
    // A settings file may hold anything.
    std::erase_if(bindings, [](const Binding& binding) {
        const bool real = binding.control != Control::none && static_cast<int>(binding.control) < detail::control_count;
        return !real || !(length(binding.value) <= 2);
    });
    return bindings;
}

std::vector<Control> controls_of(const World& world, Action action, int player) {
    std::vector<Control> controls;
    for (const Binding& binding : bindings_in_force(world.get<Controls>().defaults, world.get<Settings>().controls)) {
        if (is_for(binding, action, player)) controls.push_back(binding.control);
    }
    return controls;
}

std::string label_of(Control control) {
    const auto known = detail::type_of<Control>().enumerators;
    const auto found = std::ranges::find(known, static_cast<int>(control), &detail::Enumerator::value);
    if (control == Control::none || found == known.end()) return {};

    std::string label{found->name.starts_with("digit_") ? found->name.substr(found->name.size() - 1) : found->name};
    std::ranges::replace(label, '_', ' ');
    for (std::size_t i = 0; i < label.size(); ++i) {
        if ((i == 0 || label[i - 1] == ' ') && label[i] >= 'a') label[i] += 'A' - 'a';
    }
    return label;
}

} // namespace reprise
