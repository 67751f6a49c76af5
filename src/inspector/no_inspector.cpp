#include "inspector/internal.hpp"

namespace reprise {

bool is_shipped() { return REPRISE_SHIPPED; }

std::unique_ptr<Inspector> make_inspector(InspectedRun&, Presenter&, const ScreenOptions&, const InspectorOptions&) {
    return nullptr;
}

} // namespace reprise
