#pragma once

#include <reprise/world/rules.hpp>

namespace reprise::detail {

/// Checks the game's sequences, and adds the systems and listeners that run them.
void add_sequence_rules(Rulebook& book);

/// Adds the dialogue box, unless it is there already.
void add_dialogue_rules(Rulebook& book);
/// Of the box's rules, and of the control that advances it.
inline constexpr Name dialogue_name = "dialogue";

/// Listeners that must follow the game's own have this priority, and those that then destroy the target one less.
inline constexpr int after_the_game = -2'000'000'000;

/// See `SequenceHooks::after_load`.
bool fit_loaded_sequences(World& game_wide, std::vector<std::string>& losses);

/// At `Stage::late`: asks for an extra tick while a sequence is being skipped, and ends the skips that must stop.
void continue_skips(World& world);
/// A scene that is pushed is for the player to see.
void stop_skips_on_push(World& world, const SceneChangeRequested& request);

} // namespace reprise::detail
