#pragma once

namespace reprise {
class Rulebook;
}

namespace reprise::detail {

/// Gives every scene the state and the systems behind `Rules::ui`.
void add_ui_rules(Rulebook& book);

} // namespace reprise::detail
