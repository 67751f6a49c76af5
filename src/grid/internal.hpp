#pragma once

#include "grid/rules.hpp"
