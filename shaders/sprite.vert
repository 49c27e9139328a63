struct Sprite {
    float x, y, z, size;
    uint colour;
    uint extent;
    uint layer_and_is_additive;
};

layout(std430, binding = 0) readonly buffer Frame {
    Sprite sprites[];
};

out vec2 texel;
centroid out vec4 tint;
flat out float layer;
flat out float solidity;
flat out vec4 cover;

const vec2 CORNERS[6] = vec2[](vec2(0, 0), vec2(0, 1), vec2(1, 0), vec2(1, 0), vec2(0, 1), vec2(1, 1));

void main() {
    Sprite sprite = sprites[gl_VertexID / 6];
    vec2 corner = CORNERS[gl_VertexID % 6];
    vec3 centre = vec3(sprite.x, sprite.y, sprite.z);
    vec3 from_eye = centre + billboard_offset(centre, (corner - 0.5) * sprite.size) - eyes[EYE].position;
    emit(eyes[EYE].clip_from_offset * vec4(from_eye, 1.0));

    texel = corner * vec2(sprite.extent & 0xffffu, sprite.extent >> 16);
    tint = lit(unpackUnorm4x8(sprite.colour), from_eye);
    layer = float(sprite.layer_and_is_additive & 0xffffu);
    solidity = float(1u - (sprite.layer_and_is_additive >> 16));
    // Added light is dimmed by the glass, whose own colour is already in what lies behind.
    cover = glass * vec4(vec3(solidity), 1.0);
}
