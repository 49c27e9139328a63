// The constants in capitals come from Rust. With PLAIN, the vertex's colour is the finished one.

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 own_texel;
layout(location = 2) in vec4 own_colour;
layout(location = 3) in vec2 billboard;
layout(location = 4) in uvec4 indices;
layout(location = 5) in float depth_share;
layout(location = 6) in int leaf;
// For the whole range: where its table has leaf 0, and how long a row of the table is.
layout(location = 7) in ivec2 table;

// Two ways to read the one buffer that a frame uploads.
layout(std430, binding = 0) readonly buffer Vectors {
    vec4 values[];
};
layout(std430, binding = 0) readonly buffer Integers {
    int placement_of[];
};

centroid out vec4 tint;
#if !defined(PLAIN)
out vec2 texel;
flat out float layer;
flat out float solidity;
flat out vec4 cover;
#endif

// A surface that shows one point of a texture would otherwise make the crisp filter divide zero by zero.
const float OFF_THE_SEAM = 1.0 / 1024.0;

void main() {
    int placement = placement_of[table.x + COPY * table.y + leaf];
    if (placement == LEFT_OUT) {
        emit(vec4(0.0, 0.0, -1.0, 1.0));
        return;
    }
    mat3x4 transform = mat3x4(values[placement], values[placement + 1], values[placement + 2]);
    vec4 details = values[placement + 3];
    float first_value = details.x;
    float opacity = details.y;
    float region = details.z;
    float scale = details.w;

    uint animation = indices.y;
    int slot = int(first_value) + int(indices.z);
    float phase = float(indices.w);
    vec3 point = position;
    vec4 colour = own_colour;
    if (animation == COLOUR) {
        colour = values[slot];
    } else if (animation == OFFSET) {
        point += values[slot].xyz;
    } else if (animation == WAVE) {
        colour = values[slot] + values[slot + 1] * sin(values[slot + 2] * phase);
    }
    colour.a *= opacity;

    point = vec4(point, 1.0) * transform;
    if (billboard != vec2(0.0)) {
        point += billboard_offset(point, billboard * scale);
    }
    bool is_sky = region == SKY;
    vec3 from_eye = is_sky ? point : point - eyes[EYE].position;
    vec4 clip = eyes[EYE].clip_from_offset * vec4(from_eye, 1.0);
    emit(vec4(clip.xy, is_sky ? 0.0 : clip.z * depth_share, clip.w));

    vec4 glass_before = region == INDOORS ? NO_GLASS : glass;
    tint = lit(colour, from_eye);
#if defined(PLAIN)
    tint.rgb = tint.rgb * (128.0 / 255.0) * glass_before.a + glass_before.rgb;
#else
    texel = own_texel + OFF_THE_SEAM;
    layer = float(indices.x);
    solidity = 1.0;
    cover = glass_before;
#endif
}
