// Sways each row sideways by up to values.x pixels.
vec4 shade(vec2 uv) {
    float sway = sin(uv.y * image_size.y * 0.7 + time * 4.0) * values.x;
    return image(uv + vec2(sway / image_size.x, 0.0));
}
