#include <reprise/ui/ui.hpp>
#include <reprise/world/rules.hpp>

void add_menu(reprise::Rules& rules, [[maybe_unused]] int score) {
#ifdef CAPTURING_SCREEN
    rules.ui([score](reprise::World&, reprise::Ui& ui) { ui.label(score); });
#else
    rules.ui([](reprise::World&, reprise::Ui& ui) { ui.label(0); });
#endif
}
