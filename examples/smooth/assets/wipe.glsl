// Changes from the image to `image1` behind a wavy edge, which lies at `values.x`.
vec4 shade(vec2 uv) {
    float edge = values.x + 0.04 * sin(uv.y * 14.0 + time * 3.0);
    return mix(image1(uv), image(uv), smoothstep(edge - 0.02, edge + 0.02, uv.x));
}
