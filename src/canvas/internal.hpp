#pragma once

#include "canvas/draw_list.hpp"
#include "canvas/frame_canvas.hpp"
#include "canvas/pixel_grid.hpp"
#include "canvas/placement.hpp"
#include "canvas/solid_contact.hpp"
#include "canvas/turn.hpp"
