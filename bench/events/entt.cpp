#include "entt.hpp"

void reprise::bench::events::add_entt(Suite& suite) {
#ifdef REPRISE_BENCH_ENTT
    add_all_rows<WithDelays<EnttBus>, EnttPost>(suite, "entt");
#else
    suite.skip("entt");
#endif
}
