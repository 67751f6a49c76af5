#pragma once

#include "platform/internal.hpp"

#include <reprise/app/game.hpp>
#include <reprise/sim/script.hpp>

#include <span>

// A game's own flags: the fields of the struct that it gave to `Game::flags`.
namespace reprise {

/// Throws an `Error` if a field cannot be a flag, or `help` is about a field that does not exist.
void check_flags(const detail::TypeInfo& type, std::span<const FlagHelp> help);

/// Adds them to a command line, which puts those that are given in `given`.
void add_game_flags(Command& command, const Game& game, std::vector<GameFlag>& given);

/// What sets them in the simulation; of two with one name, the later counts. `given` is not empty.
/// It opens the files that they name.
Injection flags_injection(const Game& game, std::span<const GameFlag> given, const Assets& assets);

/// Throws an `Error` if `given` would change the `flags` that a save or a recording, `origin`, has. A flag may say
/// where a file lies now.
void expect_same_flags(const detail::TypeInfo& type, const void* flags, const Injection& given,
                       std::string_view origin);

/// Whether one of the game's own flags has this name.
bool has_flag(const Game& game, std::string_view name);

} // namespace reprise
