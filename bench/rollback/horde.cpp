#include "../replay/fight.hpp"
#include "rollback.hpp"

void reprise::bench::add_rows(Suite& suite) {
    rollback::add_row<Fight>(suite, "horde");
    rollback::add_caverns(suite);
}
