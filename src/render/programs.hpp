#pragma once

#include <reprise/core/asset.hpp>

#include "render/gl.hpp"

#include <map>
#include <optional>

namespace reprise {
class Assets;
}

namespace reprise::detail {

/// Draws instanced quads, with or without a user's shader. The integers are the locations of its uniforms.
struct Program {
    gl::Object<gl::ObjectType::program> name{};
    GLint axes = -1, offset = -1, target_size = -1, texture_size = -1, shift = -1, snaps = -1, time = -1, values = -1;
    std::uint32_t revision = 0;
};

/// Compiles each shader on first use, and again when its file changes.
class ProgramCache {
public:
    explicit ProgramCache(const Assets& assets) : assets_(assets) {}

    /// An empty handle gives the plain program. A shader that does not compile throws an `Error`, unless an earlier
    /// version did: then there is a warning, and that one stays. Unless `flashes`, it may ignore a quad's flash.
    const Program& of(Shader shader, bool flashes);

private:
    const Assets& assets_;
    std::map<Shader, Program> programs_;
    std::optional<Program> without_flash_;
};

} // namespace reprise::detail
