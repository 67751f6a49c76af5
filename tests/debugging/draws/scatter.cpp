// Compiled once by g++, which evaluates arguments from the right on x86-64, and once by clang, which starts at the
// left.
#include "scatter.hpp"

namespace {

reprise::Vec2 point_at(float x, float y) { return {x, y}; }

} // namespace

reprise::Vec2 scatter(reprise::Random& random, bool careful) {
    if (careful) return {random.uniform(), random.uniform()};
    return point_at(random.uniform(), random.uniform());
}
