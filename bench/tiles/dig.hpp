#pragma once

#include "../suite.hpp"

namespace reprise::bench {

void add_digging(Suite& suite);

} // namespace reprise::bench
