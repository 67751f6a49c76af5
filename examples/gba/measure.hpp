#pragma once

#include "report.hpp"

namespace gba {

/// Finds the memory that a queue needs, and benchmarks it against a heap with virtual listeners.
Costs measure();

} // namespace gba
