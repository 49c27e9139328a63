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
    gl_Position = vec4((unpack_pair(quads[quad].corners[corner]) / size.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    texel = mix(unpack_pair(quads[quad].texels[0]), unpack_pair(quads[quad].texels[1]), vec2(corner & 1, corner >> 1));
    tint = unpackUnorm4x8(quads[quad].colours[corner]);
    picture = int(quads[quad].picture);
}
