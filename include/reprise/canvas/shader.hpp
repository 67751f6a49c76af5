#pragma once

#include <string>

namespace reprise {

class AssetSource;

/// What a `Shader` loads as: GLSL ES 3.00 that defines `vec4 shade(vec2 uv)`. The renderer compiles it on first use.
struct ShaderSource {
    std::string text{};

    /// Reads the text, and compiles nothing.
    static ShaderSource load(const AssetSource& source);
};

} // namespace reprise
