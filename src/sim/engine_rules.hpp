#pragma once

#include <reprise/world/rules.hpp>

namespace reprise::detail {

/// A game's rules, followed by those of the engine's modules.
Rulebook with_engine_rules(Rulebook book);

} // namespace reprise::detail
