#pragma once

#include "render/gl.hpp"

#include <string_view>

namespace reprise::detail {

/// In the place of a file's name.
inline constexpr std::string_view own_shader = "the engine's own shader";

/// The rules by which a shader is compiled: those of the current context, or GLSL ES 3.00 even on the desktop.
enum class Glsl { native, es };

/// Compiles and links GLSL ES 3.00 that has no `#version` line, or throws an `Error` that names `file`.
/// `RP_NO_DEPTH` may qualify a varying that needs no correction for perspective.
gl::Object link_stages(const gl::Api& gl, std::string_view vertex, std::string_view fragment, std::string_view file,
                       Glsl rules = Glsl::native);

/// The line of the first error in a driver's log of compiling, or 0 if it names none. OpenGL leaves the form to the
/// driver.
int first_error_line(std::string_view log);

} // namespace reprise::detail
