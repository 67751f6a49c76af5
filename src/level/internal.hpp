#pragma once

#include "level/painter.hpp"
#include "level/queries.hpp"
#include "level/rules.hpp"
#include "level/summary.hpp"
