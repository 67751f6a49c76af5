#pragma once

#include "sprite/composer.hpp"
#include "sprite/frames.hpp"
#include "sprite/missing_sheet.hpp"
#include "sprite/rules.hpp"
#include "sprite/tween_target.hpp"
