// One lamp's light. The image is white where there is rock; values are the lamp's x, y and radius, in its pixels.

const int samples = 16;
const float bands = 7.0;

// An ordered dither threshold from 0 to 1, which breaks up the edges of the bands.
float dither(vec2 pixel) {
    vec2 odd = mod(floor(pixel), 2.0);
    return (mod(2.0 * odd.x + 3.0 * odd.y, 4.0) + 0.5) / 4.0;
}

vec4 shade(vec2 uv) {
    vec2 pixel = uv * image_size;
    float away = distance(pixel, values.xy);
    if (away > values.z) return vec4(0.0);

    float rock = 0.0;
    for (int i = 0; i < samples; ++i) {
        float along = (float(i) + dither(pixel)) / float(samples);
        rock += image(mix(pixel, values.xy, along) / image_size).r;
    }
    float light = (1.0 - smoothstep(0.0, values.z, away)) * exp(-0.11 * rock * away / float(samples));
    return vec4(1.0, 1.0, 1.0, floor(light * bands + 0.3 + 0.4 * dither(pixel)) / bands);
}
