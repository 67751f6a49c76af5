#include "sim/engine_rules.hpp"

namespace reprise::detail {

Rulebook with_engine_rules(Rulebook book) { return book; }

} // namespace reprise::detail
