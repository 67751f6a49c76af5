#pragma once
// What the `reprise` command and the inspector need in order to draw without a simulation, and what `light` draws with.

#include "render/gl_api.hpp"        // inspector: binding the window's framebuffer; app: a lost context
#include "render/lit_pass.hpp"      // light
#include "render/pixel_grid.hpp"    // light
#include "render/renderer.hpp"      // cli: `map render`, `map view` and `check`
#include "render/shader_stages.hpp" // light

#include <reprise/core/asset.hpp>

// For `reprise check`. Desktop OpenGL compiles a shader as GLSL 3.30, which allows more than GLSL ES 3.00 and so than a
// browser. A desktop driver can also compile by the stricter rules. Both functions need a current context.
namespace reprise::detail {

/// Whether the driver takes GLSL ES 3.00, and refuses what that forbids. Mesa's do.
bool driver_enforces_glsl_es();

/// Throws an `Error` with file and line if a shader is not valid GLSL ES 3.00.
void expect_glsl_es(const Assets& assets, Shader shader);

} // namespace reprise::detail
