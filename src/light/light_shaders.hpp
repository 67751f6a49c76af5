#pragma once

// One source for all of the module's programs, chosen by `LightShader`'s macros. Lengths are in pixels of the target.
namespace reprise::detail {

inline constexpr const char* light_vertex_source = R"(
layout(location = 0) in vec4 top_corners;
layout(location = 1) in vec4 bottom_corners;
layout(location = 2) in vec4 quad_a;
layout(location = 3) in vec4 quad_b;
layout(location = 4) in vec4 quad_c;
layout(location = 5) in vec4 quad_d;
uniform vec2 target_size;
flat out vec4 a, b, c, d;
#ifdef SURFACE
RP_NO_DEPTH out vec2 texel;
#endif

void main() {
    bvec2 far = bvec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec4 pair = far.y ? bottom_corners.zwxy : top_corners;
    gl_Position = vec4((far.x ? pair.zw : pair.xy) / target_size * 2.0 - 1.0, 0.0, 1.0);
    a = quad_a;
    b = quad_b;
    c = quad_c;
    d = quad_d;
#ifdef SURFACE
    texel = a.xy + a.zw * vec2(far) + 1.0 / 512.0;
#endif
}
)";

inline constexpr const char* light_fragment_source = R"(
uniform sampler2D first, second;
uniform vec4 texel_sizes; // of the two textures
flat in vec4 a, b, c, d;
out vec4 color;
const float level = 128.0 / 255.0, steepest = 127.0 / 255.0;

#ifdef SURFACE
// a: the source. b: where the map's right and down point. c: from the image to the map, opacity, and four times the mipmap
// level plus 1 if unlit or 2 if glowing. d: the middles of the source's outer texels.
RP_NO_DEPTH in vec2 texel;
void main() {
    vec2 at = clamp(texel, d.xy, d.zw);
    float mipmap = floor(c.w / 4.0), shine = c.w - 4.0 * mipmap;
    vec4 paint = textureLod(first, at * texel_sizes.xy, mipmap);
    vec4 map = textureLod(second, (at + c.xy) * texel_sizes.zw, mipmap);
    vec3 normal = map.rgb - level * map.a;
    normal = normalize(vec3(b.xy * normal.x + b.zw * normal.y, max(normal.z, 0.001)));
    float cover = shine > 1.5 ? max(paint.r, max(paint.g, paint.b)) : paint.a;
    color = vec4(level + steepest * normal.xy, min(shine, 1.0), 1.0) * (cover * c.z);
}
#endif

#ifdef SHADOW
// a: the edge, which has the shaded side on its right. b: the light's centre, its source's radius, a pixel's radius.
// c: the channel to add to.
void main() {
    vec2 from = a.xy + (b.xy - gl_FragCoord.xy), to = a.zw + (b.xy - gl_FragCoord.xy), ahead = b.xy - gl_FragCoord.xy;
    float closeness = inversesqrt(dot(ahead, ahead) + 1e-8);
    ahead *= closeness;
    // The edge's ends: how far to the side of the ray to the light, and what share of the way along it.
    vec2 side = vec2(ahead.x * from.y - ahead.y * from.x, ahead.x * to.y - ahead.y * to.x);
    vec2 along = vec2(dot(ahead, from), dot(ahead, to)) * closeness;
    // Only the part between the pixel and the light hides anything.
    vec2 between = clamp(along, 0.0, 1.0);
    float rise = along.y - along.x;
    side += (between - along) * ((side.y - side.x) / (abs(rise) < 1e-9 ? 1e-9 : rise));
    // Projected on the source, from -1 to 1. The cubic is close to the area of a disc up to there.
    vec2 t = clamp(side / mix(vec2(b.w), vec2(b.z), between), -1.0, 1.0);
    t *= 0.75 - 0.25 * t * t;
    color = from.x * to.y - from.y * to.x >= 0.0 ? c * abs(t.y - t.x) : vec4(0.0);
}
#endif

#ifdef RIM
// a: the edge. b: the light's centre, the depth, the strength.
void main() {
    vec2 from = gl_FragCoord.xy - b.xy - a.xy, way = a.zw - a.xy;
    float away = length(from - way * clamp(dot(from, way) / dot(way, way), 0.0, 1.0));
    color = vec4(0.0, 0.0, b.w * (1.0 - smoothstep(0.0, b.z, away)), 0.0);
}
#endif

#ifdef LIGHT
// a: the centre, one over the radius squared, the height. b: the colour. c: the direction, the cosine at the cone's side,
// one over its rise to full brightness. d: from here to the mask's cell; from here to the surfaces, as a factor.
void main() {
    vec2 out_to = gl_FragCoord.xy - a.xy;
    float squared = dot(out_to, out_to), share = max(1.0 - squared * a.z, 0.0);
    float cone = clamp((dot(out_to, c.xy) * inversesqrt(squared + 1e-4) - c.z) * c.w, 0.0, 1.0);
    share *= share * cone * cone * (3.0 - 2.0 * cone);
#ifdef SHADOWED
    // Hidden by far sides, hidden by near sides, and near a lit side. The factor makes up for each edge's rounding.
    vec3 mask = texelFetch(first, ivec2(gl_FragCoord.xy + d.xy), 0).rgb;
    vec2 hidden = min(mask.rg * 1.04, 1.0);
    share *= 1.0 - max(hidden.x, hidden.y * (1.0 - mask.b));
#endif
#ifdef SURFACES
    // Counted from what a flat surface gets, so that one is as bright as it is with no map.
    vec4 surface = texture(second, gl_FragCoord.xy * d.z * texel_sizes.zw);
    vec2 slope = (surface.rg - level * surface.a) / steepest;
    float sunk = 1.0 - sqrt(max(1.0 - dot(slope, slope), 0.0));
    share *= max(1.0 - (dot(slope, out_to) + sunk * a.w) * inversesqrt(squared + a.w * a.w), 0.0);
#endif
    color = vec4(b.rgb * share, 0.0);
}
#endif

#ifdef COMBINE
// a: the view's corner, one over the light map's downscale. b: the middle of that map's last texel, the factor for it.
// c: the ambient light.
void main() {
    vec2 at = gl_FragCoord.xy - a.xy;
    vec3 light = c.rgb + b.z * texture(first, min(at * a.z, b.xy) * texel_sizes.xy).rgb;
    float unlit = 0.0;
#ifdef SURFACES
    unlit = texelFetch(second, ivec2(at), 0).b;
#endif
#ifdef HAZE
    color = vec4(light * (1.0 - unlit), 0.0);
#else
    // The picture is multiplied by the colour plus the alpha, since neither can be over 1.
    light = mix(light, vec3(1.0), unlit);
    float over = clamp(min(max(light.r, max(light.g, light.b)) - 1.0, min(light.r, min(light.g, light.b))), 0.0, 1.0);
    color = vec4(min(light - over, 1.0), over);
#endif
}
#endif
)";

} // namespace reprise::detail
