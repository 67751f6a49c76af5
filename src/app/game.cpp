#include <reprise/app/game.hpp>

#include "app/game_flags.hpp"
#include "app/language.hpp"
#include "app/player_folder.hpp"
#include "app/rebinding.hpp"
#include "app/services.hpp"
#include "core/internal.hpp"
#include "ui/internal.hpp"

#include <reprise/assets/assets.hpp>

#include <algorithm>

namespace reprise {
namespace {

void check_game_options(const GameOptions& options) {
    check_game_id(options.id);
    if (options.players < 1 || options.players > max_players) {
        fail("GameOptions::players is {}; it must be from 1 to {}", options.players, max_players);
    }
    constexpr int longest_side = 16384;
    if (std::min(options.size.x, options.size.y) < 1 || std::max(options.size.x, options.size.y) > longest_side) {
        fail("GameOptions::size is {} by {}; each must be from 1 to {}", options.size.x, options.size.y, longest_side);
    }
}

void bind_walking(Game& game, Directions controls, int player = 0) {
    game.bind(actions::left, {controls.left}, player).bind(actions::right, {controls.right}, player);
    game.bind(actions::up, {controls.up}, player).bind(actions::down, {controls.down}, player);
}

void bind_defaults(Game& game) {
    // A second player takes the right half of the keyboard.
    const int right_hand = game.options().players > 1 ? 1 : 0;
    bind_walking(game, arrow_keys, right_hand);
    bind_walking(game, wasd_keys);
    bind_walking(game, direction_pad);
    bind_walking(game, left_stick);
    game.bind(actions::confirm, {Control::enter, Control::keypad_enter}, right_hand);
    game.bind(actions::confirm, {Control::space, Control::pad_a});
    game.bind(actions::cancel, {Control::escape, Control::pad_b});
    game.bind(actions::pause, {Control::escape, Control::p, Control::pad_start});
    game.bind(actions::click, {Control::mouse_left});
}

} // namespace

const detail::GameSetup& detail::GameSetup::of(const Game& game) { return game.setup_; }

Game::Game(GameOptions options) : setup_{std::move(options)} {
    check_game_options(setup_.options);
    setup_.load_progress = std::make_shared<LoadProgress>();
    stored<Settings>();
    add_language_rules(*this);
    add_rebinding_rules(*this);
    bind_defaults(*this);
}

Game& Game::bind(Action button, std::initializer_list<Control> controls, int player) {
    action(button);
    for (const Control control : controls) add_binding({button, control, player});
    return *this;
}

Game& Game::bind_axis(Action axis, Control negative, Control positive, int player) {
    action(axis, ActionKind::axis);
    add_binding({axis, negative, player, {-1, 0}});
    add_binding({axis, positive, player, {1, 0}});
    return *this;
}

Game& Game::bind_vector(Action vector, Directions controls, int player) {
    action(vector, ActionKind::vector);
    add_binding({vector, controls.left, player, {-1, 0}});
    add_binding({vector, controls.right, player, {1, 0}});
    add_binding({vector, controls.up, player, {0, -1}});
    add_binding({vector, controls.down, player, {0, 1}});
    return *this;
}

Game& Game::bind_pointer(Directions stick, float screens_per_second) {
    if (!(screens_per_second > 0 && screens_per_second <= 100))
        fail("bind_pointer: screens_per_second is {}; it must be above 0, and 100 at most", screens_per_second);
    if (!setup_.pointer_stick) draw(widgets::draw_stick_pointer);
    setup_.pointer_stick = {stick, screens_per_second};
    return *this;
}

Game& Game::unbind(Action action) {
    std::erase_if(setup_.bindings, [&](const Binding& binding) { return binding.action == action; });
    kept(Controls{setup_.bindings});
    return *this;
}

Game& Game::on_frame(std::function<void(const World&, Mailbox&)> hook) {
    mailbox();
    setup_.frame_hooks.push_back(std::move(hook));
    return *this;
}

Mailbox Game::mailbox() {
    if (!setup_.mailbox) setup_.mailbox = std::make_shared<detail::MailboxQueue>();
    return detail::MailboxQueue::mailbox_of(setup_.mailbox);
}

Game& Game::panel(std::string title, std::function<void(const World&, Panel&)> fill) {
    setup_.panels.push_back({std::move(title), std::move(fill)});
    return *this;
}

void Game::add_binding(const Binding& binding) {
    if (binding.player < 0 || binding.player >= options().players) {
        fail("cannot bind \"{}\" for player {}: players count from 0, and GameOptions::players is {}",
             binding.action.name.view(), binding.player, options().players);
    }
    for (int player = 0; player < options().players; ++player) {
        const Binding one{binding.action, binding.control, player, binding.value};
        const bool serves = player == binding.player || on_gamepad(binding.control);
        if (serves && std::ranges::count(setup_.bindings, one) == 0) setup_.bindings.push_back(one);
    }
    kept(Controls{setup_.bindings});
}

Game& Game::declare_flags(const detail::TypeInfo& type, std::vector<FlagHelp> help) {
    if (setup_.flags && setup_.flags != &type) {
        fail("a game has one struct of flags, and {} came before {}", setup_.flags->short_name, type.short_name);
    }
    check_flags(type, help);
    setup_.flags = &type;
    setup_.flag_help = std::move(help);
    return *this;
}

Game& Game::declare_stored(detail::StoredType stored) {
    if (std::ranges::count(setup_.stored, stored.type, &detail::StoredType::type) == 0) setup_.stored.push_back(stored);
    return *this;
}

} // namespace reprise
