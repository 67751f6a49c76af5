#pragma once

#include "world/access.hpp"
#include "world/entities.hpp"
#include "world/input_state.hpp"
#include "world/listener_streak.hpp"
#include "world/rule_index.hpp"
#include "world/scene_stack.hpp"
#include "world/scratch.hpp"
#include "world/snapshots.hpp"
#include "world/state_tree.hpp"
#include "world/tick_observer.hpp"
#include "world/universe.hpp"
