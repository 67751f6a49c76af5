#pragma once

#include "canvas/internal.hpp"

namespace reprise::detail {

/// A `ContactFinder`, for the solver as its last step left it.
void each_solid_contact(const World& world, FunctionRef<void(const SolidContact&)> visit);

} // namespace reprise::detail
