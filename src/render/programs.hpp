#pragma once

#include <reprise/assets/assets.hpp>
#include <reprise/core/asset.hpp>

#include "render/gl.hpp"
#include "render/shader_stages.hpp"

#include <array>
#include <compare>
#include <map>
#include <string>
#include <utility>

namespace reprise::detail {

/// Draws instanced quads or triangles, with or without a user's shader. The integers are the locations of its uniforms.
struct Program {
    gl::Object name;
    GLint axes = -1, offset = -1, target_size = -1, texture_size = -1, shift = -1, snaps = -1, time = -1, values = -1;
    GLint source = -1, readable = -1, depth = -1; ///< For triangles.
    GLint inverts = -1, replaces = -1;            ///< For a mask.
    std::array<GLint, 3> image_areas{-1, -1, -1};
    std::array<bool, 3> reads_image{}; ///< Each of an effect's `images`.
    std::uint32_t revision = 0;
};

/// What a program does beyond drawing tinted quads. Each costs time, so it is compiled in only where it is needed.
struct ProgramVariant {
    bool flash = false;
    bool solid = false; ///< Discards the pixels where the texture is not opaque.
    bool mipmaps = false;
    bool masked = false;
    bool triangles = false;
    bool blank = false; ///< Takes the texture to be white.
    bool soft_edges = false;

    friend auto operator<=>(const ProgramVariant&, const ProgramVariant&) = default;
};

/// The texture units of a program. The image that is drawn has unit 0.
inline constexpr int mask_unit = 1, first_image_unit = 2;

/// An empty handle gives the engine's own program. Throws an `Error` if it does not compile.
Program link_program(const gl::Api& gl, const Assets& assets, Shader shader, ProgramVariant variant,
                     Glsl rules = Glsl::native);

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
    /// Each shader's last version that compiled, since a variant may first be needed after a faulty reload.
    std::map<Shader, std::string> good_code_;
};

} // namespace reprise::detail
