#pragma once
// The engine's side of a canvas. Games see only `Canvas`.

#include "canvas/fast_trig.hpp"    // sprite: the directions of particles
#include "canvas/frame_canvas.hpp" // render, level, cli: frames, cameras and the draw list
#include "canvas/glsl_names.hpp"   // render: the images that a shader reads
