#include "app/rebinding.hpp"

#include <algorithm>
#include <utility>

namespace reprise {
namespace {

void rebind(World& world, const RebindRequested& request, Control control) {
    const auto is_meant = [&](const Binding& binding) {
        return binding.action == request.action && binding.player == request.player;
    };
    std::vector<Binding>& own = world.get<Settings>().controls;
    if (std::ranges::none_of(own, is_meant))
        std::ranges::copy_if(world.get<Controls>().defaults, std::back_inserter(own), is_meant);
    std::erase_if(own, [&](const Binding& binding) {
        const bool same_kind = binding.value == request.value && on_gamepad(binding.control) == on_gamepad(control);
        return is_meant(binding) && (same_kind || binding.control == control);
    });
    const auto place = on_gamepad(control) ? own.end() : std::ranges::find_if(own, is_meant);
    own.insert(place, {request.action, control, request.player, request.value});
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
