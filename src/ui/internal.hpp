#pragma once

#include "ui/rules.hpp"
#include "ui/state.hpp"
