// Turns the overlay into straight alpha. Drawn premultiplied over nothing, its colour is what it gives over black,
// and its alpha is one less what it lets through of white: the two-picture solve, in one picture.

layout(binding = 0) uniform sampler2DArray overlay;
layout(location = 1) uniform vec4 is_linear;

out vec4 straight;

vec4 at(ivec2 offset) {
    ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), textureSize(overlay, 0).xy - 1);
    return texelFetch(overlay, ivec3(pixel, 0), 0);
}

void main() {
    vec4 own = at(ivec2(0));
    vec4 source = own;
    if (own.a == 0.0) {
        // A compositor filters clear texels in too, so they take their neighbours' colour.
        for (int y = -1; y <= 1; y++) {
            for (int x = -1; x <= 1; x++) {
                source += at(ivec2(x, y));
            }
        }
    }
    vec3 shown = min(source.rgb / max(source.a, 1e-6), 1.0);
    straight = vec4(is_linear.x != 0.0 ? to_linear(shown) : shown, own.a);
}
