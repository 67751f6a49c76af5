#include <reprise/sequence/steps.hpp>

void declare([[maybe_unused]] reprise::Steps& steps, [[maybe_unused]] int count) {
#if defined(CAPTURING_STEP)
    steps.run([count](reprise::World&) { return count > 0 ? "a" : "b"; });
#elif defined(RUN_RETURNS_BOOL)
    steps.run([](reprise::World&) { return true; });
#elif defined(CONDITION_RETURNS_NOTHING)
    steps.wait_until([](reprise::World&) {});
#endif
}
