#pragma once

#include <reprise/app/settings.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace reprise {

/// As `label_of`, in English.
std::string untranslated_label_of(const World& world, Control control, int player);

/// Whether a label is a word. A letter, a symbol or a code such as "F1" or "LB" is the same in every language.
bool is_translatable_label(std::string_view label);

/// The words that `control_name` gives.
std::vector<std::string> translatable_control_names();
/// The words on the pictures of keys.
std::vector<std::string> translatable_key_captions();

} // namespace reprise
