vec4 shade(vec2 uv) { return vec4(1.0 - image(uv).rgb, 1.0); }
