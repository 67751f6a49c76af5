#pragma once

// What the `reprise` command shares with games.

#include "app/asset_kinds.hpp"    // cli: opening a folder of assets as a game would
#include "app/control_labels.hpp" // cli: the names that catalogs translate
#include "app/warn.hpp"           // cli: warnings in the same form
