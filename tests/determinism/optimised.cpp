#include "determinism/arithmetic.hpp"

namespace reprise::test::determinism {

Results optimised_results() { return results(); }
Vec2 optimised_wind(Vec2 place, long ticks) { return wind(place, ticks); }

} // namespace reprise::test::determinism
