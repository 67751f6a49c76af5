// Time running backwards: the image ripples, and its colours drain to blue.
vec4 shade(vec2 uv) {
    float row = uv.y * image_size.y;
    vec3 color = image(uv + vec2(sin(row * 0.16 + time * 9.0) * 1.2 / image_size.x, 0.0)).rgb;
    vec3 drained = dot(color, vec3(0.35, 0.55, 0.2)) * vec3(0.8, 1.15, 1.5);
    return vec4(mix(color, drained, 0.75) * (mod(row, 2.0) < 1.0 ? 1.05 : 0.9), 1.0);
}
