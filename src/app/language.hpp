#pragma once

#include <reprise/app/game.hpp>
#include <reprise/sim/script.hpp>
#include <reprise/world/input_frame.hpp>

#include <optional>
#include <span>
#include <string>

namespace reprise {

/// Has `language(world)` follow the settings, and then the system. Throws an `Error` for a bad `GameOptions::language`.
void add_language_rules(Game& game);

/// The first of a user's languages that the game has, or the nearest to it. Empty if that is the source language or
/// none.
std::string_view best_of_languages(const Assets& assets, std::span<const std::string> preferred);

/// The game's language that `--language` means. If it has none, this throws an `Error` if it `is_strict`; or else it
/// warns and gives nothing.
std::string language_of_flag(const Assets& assets, const std::string& flag, bool is_strict);

/// Throws or warns likewise for each `language` line of a script.
void check_script_languages(const Assets& assets, const Script& script, const std::string& file, bool is_strict);

/// Input that sets `Settings::language`.
Injection language_injection(std::string_view tag);
/// Input that sets the language which counts while that is empty.
Injection system_language_injection(std::string_view tag);

/// Keeps a page's own texts in the game's language.
class PageLanguage {
public:
    void follow(const World& world);

private:
    std::string tag_;
    std::uint32_t assets_revision_ = 0;
};

} // namespace reprise
