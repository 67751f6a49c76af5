#pragma once

#include <reprise/assets/assets.hpp>
#include <reprise/core/asset.hpp>

#include "render/gl.hpp"

#include <map>
#include <utility>

namespace reprise::detail {

/// Draws instanced quads, with or without a user's shader. The integers are the locations of its uniforms.
struct Program {
    gl::Object name;
    GLint axes = -1, offset = -1, target_size = -1, texture_size = -1, shift = -1, snaps = -1, time = -1, values = -1;
    std::uint32_t revision = 0;
};

/// `plain` ignores a quad's flash. `solid` also discards the pixels where the texture is not opaque.
enum class ProgramVariant { plain, flash, solid };

/// Compiles each shader on first use, and again when its file changes.
class ProgramCache {
public:
    ProgramCache(const gl::Api& gl, const Assets& assets) : gl_(gl), assets_(assets) {}

    /// An empty handle gives the plain program. A shader that does not compile throws an `Error`, unless an earlier
    /// version did: then there is a warning, and that one stays.
    const Program& of(Shader shader, ProgramVariant variant);

private:
    const gl::Api& gl_;
    const Assets& assets_;
    std::map<std::pair<Shader, ProgramVariant>, Program> programs_;
};

} // namespace reprise::detail
