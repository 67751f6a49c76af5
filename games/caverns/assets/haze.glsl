// A faint copy of the light that is brighter than the ambient level.
vec4 shade(vec2 uv) {
    return vec4(max(image(uv).rgb - vec3(0.43, 0.43, 0.6), 0.0), 0.22);
}
