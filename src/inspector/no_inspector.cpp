#include "inspector/inspector.hpp"

namespace reprise {

std::unique_ptr<Inspector> make_inspector(InspectedRun&, Presenter&, const ScreenOptions&, const InspectorOptions&) {
    return nullptr;
}

} // namespace reprise
