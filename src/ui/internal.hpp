#pragma once

#include "ui/input.hpp"
#include "ui/rules.hpp"
#include "ui/state.hpp"
