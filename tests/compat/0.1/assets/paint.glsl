vec4 shade(vec2 uv) {
    return image(uv) * values + vec4(0.0 * time * image_size.x);
}
