// With BOUNDS, each quad becomes the rectangle that reaches one pixel beyond it.

struct Quad {
    int corners[4];
    uint colours[4];
    int texels[2];
    uint picture;
};

layout(std430, binding = 0) readonly buffer Frame {
    Quad quads[];
};

layout(location = 0) uniform vec4 size;

out vec2 texel;
out vec4 tint;
flat out int picture;

const int CORNERS[6] = int[](0, 2, 1, 1, 2, 3);

vec2 unpack_pair(int pair) {
    return vec2(bitfieldExtract(pair, 0, 16), bitfieldExtract(pair, 16, 16));
}

void main() {
    int quad = gl_VertexID / 6;
    int corner = CORNERS[gl_VertexID % 6];
    vec2 right_and_down = vec2(corner & 1, corner >> 1);
    vec2 pixel = unpack_pair(quads[quad].corners[corner]);
#if defined(BOUNDS)
    vec2 least = pixel;
    vec2 most = pixel;
    for (int other = 0; other < 4; other++) {
        least = min(least, unpack_pair(quads[quad].corners[other]));
        most = max(most, unpack_pair(quads[quad].corners[other]));
    }
    pixel = mix(least - 1.0, most + 1.0, right_and_down);
#endif
    gl_Position = vec4((pixel / size.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    texel = mix(unpack_pair(quads[quad].texels[0]), unpack_pair(quads[quad].texels[1]), right_and_down);
    tint = unpackUnorm4x8(quads[quad].colours[corner]);
    picture = int(quads[quad].picture);
}
