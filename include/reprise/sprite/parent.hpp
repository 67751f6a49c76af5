#pragma once

#include <reprise/components/parent.hpp>

namespace reprise {

/// Where `local`, which counts from `parent`, lies in the world.
Transform combined(const Transform& parent, const Transform& local);

} // namespace reprise
