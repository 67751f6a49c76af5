#pragma once

#include <reprise/world/random.hpp>

/// A random point. Unless `careful`, it draws twice among one call's arguments.
reprise::Vec2 scatter(reprise::Random& random, bool careful);
