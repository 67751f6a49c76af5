#pragma once

#include <reprise/components/parent.hpp>

namespace reprise {

/// Converts `local`, which is relative to `parent`, to world space.
Transform combined(const Transform& parent, const Transform& local);

} // namespace reprise
