#pragma once

// The engine's own GLSL. `ProgramVariant` says what each RP_ macro stands for.
namespace reprise::detail {

/// What the two vertex stages share.
inline constexpr const char* common_vertex_source = R"(
uniform mat2 rp_axes;
uniform vec2 rp_offset, rp_target_size, rp_texture_size;
RP_NO_DEPTH out vec2 rp_at;
flat out vec4 rp_limits;
#ifdef RP_EFFECT
flat out vec4 rp_source;
#endif
#ifdef RP_MIPMAPS
flat out vec4 rp_texels;
flat out float rp_last_level;
#endif

void rp_set_source(vec4 source, vec2 uv, vec4 readable) {
    // The small bias settles which texel a pixel takes when it falls right between two.
    rp_at = (source.xy + source.zw * uv + 1.0 / 512.0) / rp_texture_size;
    // Reading no nearer the edge than the middle of its texels is what keeps seams out from between tiles.
    vec4 limits = vec4(readable.xy + 0.5, readable.xy + readable.zw - 0.5);
    vec2 middle_texel = floor(readable.xy + readable.zw * 0.5) + 0.5;
    rp_limits = mix(limits, middle_texel.xyxy, lessThan(readable.zwzw, vec4(1.0))) / rp_texture_size.xyxy;
#ifdef RP_EFFECT
    rp_source = source / rp_texture_size.xyxy;
#endif
#ifdef RP_MIPMAPS
    // The last level is the smallest that has a texel wholly inside.
    vec4 texels = vec4(readable.xy, readable.xy + readable.zw);
    int level = RP_LAST_LEVEL;
    for (; level > 0; --level) {
        float side = float(1 << level);
        if (all(lessThan(ceil(texels.xy / side), floor(texels.zw / side)))) break;
    }
    rp_texels = texels;
    rp_last_level = float(level);
#endif
}
)";

inline constexpr const char* quad_vertex_source = R"(
layout(location = 0) in vec4 top_corners;
layout(location = 1) in vec4 bottom_corners;
layout(location = 2) in vec4 unshifted_source;
layout(location = 3) in vec4 tint;
layout(location = 4) in vec4 flash;
uniform vec2 rp_shift;
uniform bool rp_snaps;
flat out vec4 rp_tint;
#ifdef RP_FLASH
flat out vec4 rp_flash;
#endif
#ifdef RP_SOFT_EDGES
layout(location = 5) in vec4 is_joined;
RP_NO_DEPTH out vec4 rp_insets;

// Moves a corner of a rotated rectangle half a pixel outwards, and notes its distance from each of the moved edges.
void soften(inout vec2 point, inout vec2 uv) {
    vec2 top = top_corners.zw - top_corners.xy, side = bottom_corners.zw - top_corners.xy;
    vec2 across = rp_axes * top, down = rp_axes * side, size = vec2(length(across), length(down));
    // A quarter turn is not exact, but such tiles must meet as upright ones do.
    float slant = max(min(abs(top.x), abs(top.y)), min(abs(side.x), abs(side.y))) * length(rp_axes[0]);
    rp_insets = vec4(2.0);
    if (is_joined.x > 0.0 || slant < 1.0 / 32.0 || min(size.x, size.y) < 1.0 / 256.0) return;
    vec2 outwards = (uv - 0.5) / size;
    rp_insets = vec4(uv, 1.0 - uv) * (size.xyxy + 1.0);
    point += across * outwards.x + down * outwards.y;
    uv += outwards;
}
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
    vec2 uv = vec2(far);
#ifdef RP_SOFT_EDGES
    soften(point, uv);
#endif
    gl_Position = vec4(point / rp_target_size * 2.0 - 1.0, 0.0, 1.0);

    rp_set_source(source, uv, source);
    rp_tint = vec4(tint.rgb * tint.a, tint.a) * vec4(vec3(1.0 - flash.a), 1.0);
#ifdef RP_FLASH
    rp_flash = vec4(flash.rgb * flash.a * tint.a, 0.0);
#endif
}
)";

inline constexpr const char* triangle_vertex_source = R"(
layout(location = 0) in vec4 position_and_uv;
layout(location = 1) in vec4 color;
layout(location = 2) in float coverage;
uniform vec4 rp_mesh_source, rp_readable;
uniform float rp_depth;
RP_NO_DEPTH out vec4 rp_tint;

void main() {
    vec2 point = rp_axes * position_and_uv.xy + rp_offset;
    gl_Position = vec4(point / rp_target_size * 2.0 - 1.0, (rp_depth + 0.25 + coverage * 0.5) / 128.0 - 1.0, 1.0);
    rp_set_source(rp_mesh_source, position_and_uv.zw, rp_readable);
    rp_tint = vec4(color.rgb * color.a, color.a) * coverage;
}
)";

inline constexpr const char* fragment_source = R"(
uniform sampler2D rp_texture;
RP_NO_DEPTH in vec2 rp_at;
flat in vec4 rp_limits;
#ifdef RP_TRIANGLES
RP_NO_DEPTH in vec4 rp_tint;
#else
flat in vec4 rp_tint;
#endif
#ifdef RP_FLASH
flat in vec4 rp_flash;
#endif
#ifdef RP_SOFT_EDGES
RP_NO_DEPTH in vec4 rp_insets;
#endif
#ifdef RP_MASKED
uniform sampler2D rp_mask;
uniform bool rp_inverts, rp_replaces;
#endif
out vec4 rp_color;

#if defined(RP_BLANK)
vec4 rp_read(vec2 at) { return vec4(1.0); }
#elif defined(RP_MIPMAPS)
uniform vec2 rp_texture_size;
flat in vec4 rp_texels;
flat in float rp_last_level;
float rp_level, rp_taps;
vec2 rp_stride;

// An image that is squashed along one axis is read at several places along that, so that the other stays sharp.
void rp_choose_level() {
    vec2 across = dFdx(rp_at) * rp_texture_size, down = dFdy(rp_at) * rp_texture_size;
    vec2 footprint = sqrt(max(across * across + down * down, 1.0));
    float longer = max(footprint.x, footprint.y);
    rp_taps = clamp(ceil(longer / min(footprint.x, footprint.y) - 0.1), 1.0, 16.0);
    rp_stride = (footprint.x > footprint.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0)) * (longer / rp_taps) / rp_texture_size;
    rp_level = clamp(log2(longer / rp_taps), 0.0, rp_last_level);
}

// Each level has limits of its own, since a texel that reaches over the source's edge holds some of its neighbour.
vec4 rp_read_level(vec2 at, float level) {
    float side = float(1 << int(level));
    vec4 inside = vec4(ceil(rp_texels.xy / side) + 0.5, floor(rp_texels.zw / side) - 0.5) * side;
    vec4 limits = level > 0.0 ? inside / rp_texture_size.xyxy : rp_limits;
    return textureLod(rp_texture, clamp(at, limits.xy, limits.zw), level);
}

vec4 rp_read(vec2 at) {
    vec4 sum = vec4(0.0);
    at -= rp_stride * (rp_taps - 1.0) * 0.5;
    for (float tap = 0.0; tap < rp_taps; ++tap, at += rp_stride)
        sum += mix(rp_read_level(at, floor(rp_level)), rp_read_level(at, ceil(rp_level)), fract(rp_level));
    return sum / rp_taps;
}
#else
vec4 rp_read(vec2 at) { return texture(rp_texture, clamp(at, rp_limits.xy, rp_limits.zw)); }
#endif

#ifdef RP_EFFECT
flat in vec4 rp_source;
uniform float time;
uniform vec4 values;
vec2 image_size;

vec4 rp_straight(vec4 color) { return color.a > 0.0 ? vec4(color.rgb / color.a, color.a) : vec4(0.0); }
vec4 image(vec2 uv) { return rp_straight(rp_read(rp_source.xy + rp_source.zw * uv)); }
vec4 shade(vec2 uv);
#endif

void main() {
#ifdef RP_MIPMAPS
    rp_choose_level();
#endif
#ifdef RP_EFFECT
    image_size = round(rp_source.zw * vec2(textureSize(rp_texture, 0)));
    vec2 uv = (rp_at - rp_source.xy) / rp_source.zw;
#ifdef RP_SOFT_EDGES
    uv = clamp(uv, 0.0, 1.0);
#endif
    vec4 color = clamp(shade(uv), 0.0, 1.0);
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
#ifdef RP_SOFT_EDGES
    vec2 coverage = max(min(rp_insets.xy, 1.0) + min(rp_insets.zw, 1.0) - 1.0, 0.0);
    rp_color *= coverage.x * coverage.y;
#endif
#ifdef RP_MASKED
    float mask = texelFetch(rp_mask, ivec2(gl_FragCoord.xy), 0).a;
    rp_color = mix(rp_replaces ? rp_read(rp_at) : vec4(0.0), rp_color, rp_inverts ? 1.0 - mask : mask);
#endif
}
)";

/// One of an effect's `images`, with its number in the place of each `@`. Its area is in texels.
inline constexpr const char* extra_image_source = R"(
uniform sampler2D rp_texture@;
uniform vec4 rp_area@;
#define image@_size rp_area@.zw
vec4 image@(vec2 uv) {
    vec2 at = rp_area@.xy + clamp(rp_area@.zw * uv, vec2(0.5), rp_area@.zw - 0.5) + 1.0 / 1024.0;
    return rp_straight(textureLod(rp_texture@, at / vec2(textureSize(rp_texture@, 0)), 0.0));
}
)";

} // namespace reprise::detail
