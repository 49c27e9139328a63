layout(location = 0) in vec3 position;
layout(location = 1) in vec2 texture_position;
layout(location = 2) in vec4 own_colour;
layout(location = 3) in vec2 billboard;
layout(location = 4) in vec4 layer_animation_slot_phase;
layout(location = 5) in mat3x4 placement;
layout(location = 8) in vec4 first_value_opacity_place_scale;

layout(std430, binding = 0) readonly buffer Frame {
    vec4 values[];
};

out vec2 uv;
centroid out vec4 tint;
flat out vec2 layer_and_solidity;
flat out vec4 cover;

const float COLOUR = 1.0;
const float OFFSET = 2.0;
const float WAVE = 3.0;
const float SKY = 1.0;
const float INDOORS = -1.0;

void main() {
    float animation = layer_animation_slot_phase.y;
    int slot = int(first_value_opacity_place_scale.x + layer_animation_slot_phase.z);
    vec3 point = position;
    vec4 colour = own_colour;
    if (animation == COLOUR) {
        colour = values[slot];
    } else if (animation == OFFSET) {
        point += values[slot].xyz;
    } else if (animation == WAVE) {
        colour = values[slot] + values[slot + 1] * sin(values[slot + 2] * layer_animation_slot_phase.w);
    }
    colour.a *= first_value_opacity_place_scale.y;

    point = vec4(point, 1.0) * placement;
    if (billboard != vec2(0.0)) {
        point += billboard_offset(point, billboard * first_value_opacity_place_scale.w);
    }
    bool is_sky = first_value_opacity_place_scale.z == SKY;
    vec3 from_eye = is_sky ? point : point - eyes[EYE].position;
    vec4 clip = eyes[EYE].clip_from_offset * vec4(from_eye, 1.0);
    emit(vec4(clip.xy, is_sky ? 0.0 : clip.z, clip.w));

    uv = texture_position;
    tint = lit(colour, from_eye);
    cover = first_value_opacity_place_scale.z == INDOORS ? vec4(0.0) : glass();
    layer_and_solidity = vec2(layer_animation_slot_phase.x, 1.0);
}
