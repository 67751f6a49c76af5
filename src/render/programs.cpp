#include "render/programs.hpp"

#include <reprise/canvas/shader.hpp>

#include "core/internal.hpp"
#include "render/internal.hpp"
#include "render/pixel_grid.hpp"
#include "render/shader_stages.hpp"

#include <cstdio>

namespace reprise::detail {
namespace {

constexpr const char* vertex_source = R"(
layout(location = 0) in vec4 top_corners;
layout(location = 1) in vec4 bottom_corners;
layout(location = 2) in vec4 unshifted_source;
layout(location = 3) in vec4 tint;
layout(location = 4) in vec4 flash;
uniform mat2 rp_axes;
uniform vec2 rp_offset, rp_target_size, rp_texture_size, rp_shift;
uniform bool rp_snaps;
RP_NO_DEPTH out vec2 rp_at;
flat out vec4 rp_limits, rp_tint;
#ifdef RP_FLASH
flat out vec4 rp_flash;
#endif
#ifdef RP_EFFECT
flat out vec4 rp_source;
#endif

void main() {
    vec4 source = unshifted_source + vec4(rp_shift, 0.0, 0.0);
    bvec2 far = bvec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec4 pair = far.y ? bottom_corners.zwxy : top_corners;
    vec2 point = rp_axes * (far.x ? pair.zw : pair.xy) + rp_offset;

    // Each corner of an upright quad goes to the nearest pixel by itself, so neighbours still meet exactly.
    bool upright = vec4(top_corners.yz, bottom_corners.yz) == vec4(top_corners.w, bottom_corners.xw, top_corners.x) ||
                   vec4(top_corners.xw, bottom_corners.xw) == vec4(top_corners.z, bottom_corners.yz, top_corners.y);
    if (rp_snaps && upright) point = ceil(point - RP_SNAP_POINT);
    gl_Position = vec4(point / rp_target_size * 2.0 - 1.0, 0.0, 1.0);

    // The small bias settles which texel a pixel takes when it falls right between two.
    rp_at = (source.xy + source.zw * vec2(far) + 1.0 / 512.0) / rp_texture_size;
    // Reading no nearer the edge than the middle of its texels is what keeps seams out from between tiles.
    vec4 limits = vec4(source.xy + 0.5, source.xy + source.zw - 0.5);
    vec2 middle_texel = floor(source.xy + source.zw * 0.5) + 0.5;
    rp_limits = mix(limits, middle_texel.xyxy, lessThan(source.zwzw, vec4(1.0))) / rp_texture_size.xyxy;
    rp_tint = vec4(tint.rgb * tint.a, tint.a) * vec4(vec3(1.0 - flash.a), 1.0);
#ifdef RP_FLASH
    rp_flash = vec4(flash.rgb * flash.a * tint.a, 0.0);
#endif
#ifdef RP_EFFECT
    rp_source = source / rp_texture_size.xyxy;
#endif
}
)";

constexpr const char* fragment_source = R"(
uniform sampler2D rp_texture;
RP_NO_DEPTH in vec2 rp_at;
flat in vec4 rp_limits, rp_tint;
#ifdef RP_FLASH
flat in vec4 rp_flash;
#endif
out vec4 rp_color;

vec4 rp_read(vec2 at) { return texture(rp_texture, clamp(at, rp_limits.xy, rp_limits.zw)); }

#ifdef RP_EFFECT
flat in vec4 rp_source;
uniform float time;
uniform vec4 values;
vec2 image_size;

vec4 image(vec2 uv) {
    vec4 color = rp_read(rp_source.xy + rp_source.zw * uv);
    return color.a > 0.0 ? vec4(color.rgb / color.a, color.a) : vec4(0.0);
}

vec4 shade(vec2 uv);
#endif

void main() {
#ifdef RP_EFFECT
    image_size = round(rp_source.zw * vec2(textureSize(rp_texture, 0)));
    vec4 color = clamp(shade((rp_at - rp_source.xy) / rp_source.zw), 0.0, 1.0);
    color.rgb *= color.a;
#else
    vec4 color = rp_read(rp_at);
#endif
#ifdef RP_SOLID
    if (color.a < 0.9) discard;
#endif
    rp_color = color * rp_tint;
#ifdef RP_FLASH
    rp_color += rp_flash * color.a;
#endif
}
#line 1
)";

Program link_program(const gl::Api& gl, const Assets& assets, Shader shader, ProgramVariant variant,
                     Glsl rules = Glsl::native) {
    std::string header = fmt::format("#define RP_SNAP_POINT {}\n", snap_point);
    if (shader) header += "#define RP_EFFECT\n";
    if (variant == ProgramVariant::flash) header += "#define RP_FLASH\n";
    if (variant == ProgramVariant::solid) header += "#define RP_SOLID\n";
    const std::string fragment = header + fragment_source + (shader ? assets.get(shader).text : "");
    const std::string_view file = shader ? assets.path_of(shader.id) : own_shader;
    Program program{link_stages(gl, header + vertex_source, fragment, file, rules)};

    const auto uniform = [&](const char* name) { return gl.get_uniform_location(program.name, name); };
    program.axes = uniform("rp_axes");
    program.offset = uniform("rp_offset");
    program.target_size = uniform("rp_target_size");
    program.texture_size = uniform("rp_texture_size");
    program.shift = uniform("rp_shift");
    program.snaps = uniform("rp_snaps");
    program.time = uniform("time");
    program.values = uniform("values");
    return program;
}

} // namespace

const Program& ProgramCache::of(Shader shader, ProgramVariant variant) {
    const std::uint32_t revision = shader ? assets_.revision(shader.id) : 0;
    auto found = programs_.find({shader, variant});
    if (found == programs_.end()) {
        found = programs_.emplace(std::pair{shader, variant}, link_program(gl_, assets_, shader, variant)).first;
    } else if (found->second.revision != revision) {
        try {
            found->second = link_program(gl_, assets_, shader, variant);
        } catch (const Error& error) {
            fmt::print(stderr, "warning: {}; the last good version stays\n", error.what());
        }
    }
    found->second.revision = revision;
    return found->second;
}

bool driver_enforces_glsl_es() {
    const gl::Api gl;
    const auto accepts = [&](std::string_view fragment) {
        try {
            link_stages(gl, "void main() { gl_Position = vec4(0.0); }", fragment, own_shader, Glsl::es);
            return true;
        } catch (const Error&) {
            return false;
        }
    };
    return accepts("out vec4 color; void main() { color = vec4(1.0) * 2.0; }") &&
           !accepts("out vec4 color; void main() { color = vec4(1.0) * 2; }");
}

void expect_glsl_es(const Assets& assets, Shader shader) {
    const gl::Api gl;
    // A shader that does not compile at all gets the plainer message.
    for (const Glsl rules : {Glsl::native, Glsl::es}) link_program(gl, assets, shader, ProgramVariant::flash, rules);
}

} // namespace reprise::detail
