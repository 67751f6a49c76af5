#pragma once

// All that a game needs. Tests add <reprise/sim/simulation.hpp>.
#include <reprise/app/game.hpp>
#include <reprise/app/settings.hpp>
#include <reprise/assets/assets.hpp>
#include <reprise/components/camera.hpp>
#include <reprise/components/canvas.hpp>
#include <reprise/components/sound.hpp>
#include <reprise/components/sprite.hpp>
#include <reprise/components/text.hpp>
#include <reprise/components/transform.hpp>
#include <reprise/core/error.hpp>
#include <reprise/level/collision.hpp>
#include <reprise/level/objects.hpp>
#include <reprise/level/tile_map.hpp>
#include <reprise/world/world.hpp>
