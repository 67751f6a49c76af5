#include "inspector/internal.hpp"

namespace reprise {

// Here a replay is steered from the inspector alone.
void add_replay_bar(std::unique_ptr<Inspector>&, InspectedRun&, Presenter&, const ReplayBarOptions&) {}

} // namespace reprise
