#pragma once

#include "app/asset_kinds.hpp"
#include "app/warn.hpp"
