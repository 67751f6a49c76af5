#pragma once

#include "../suite.hpp"

namespace reprise::bench {

void add_bullets(Suite& suite);

} // namespace reprise::bench
