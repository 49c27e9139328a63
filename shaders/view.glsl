// Put before every vertex shader that draws the world. One of ONE_VIEW, INSTANCED_VIEWS and MULTIVIEW is defined.
// Positions are relative to the camera's anchor, in the world's axes: x right, y down, z forward.

#if defined(MULTIVIEW)
#extension GL_OVR_multiview2 : require
layout(num_views = 2) in;
#define EYE int(gl_ViewID_OVR)
#elif defined(INSTANCED_VIEWS)
#extension GL_ARB_shader_viewport_layer_array : require
#define EYE gl_InstanceID
#else
#define EYE 0
#endif

struct Eye {
    mat4 clip_from_offset;
    vec3 position;
    float side;
    vec2 tangent_scale;
    vec2 tangent_shift;
};

layout(std140, binding = 0) uniform View {
    Eye eyes[2];
    vec3 head;
    float vignette;
    vec3 billboard_right;
    float billboards_face_head;
    vec3 billboard_down;
    float brightness;
    float far;
    float per_fade_length;
    uint glass_colour;
};

// The stereo modes must agree to the last bit.
invariant gl_Position;

void emit(vec4 clip) {
    gl_Position = clip;
#if defined(INSTANCED_VIEWS)
    gl_ViewportIndex = gl_InstanceID;
#endif
}

// A billboard stays upright, however the head rolls.
vec3 billboard_offset(vec3 centre, vec2 right_and_down) {
    vec3 right = billboard_right;
    vec3 down = billboard_down;
    if (billboards_face_head != 0.0) {
        vec3 away = centre - head + vec3(0.0, 0.0, 1e-3);
        right = normalize(vec3(away.z, 0.0, -away.x));
        down = cross(normalize(away), right);
    }
    return right * right_and_down.x + down * right_and_down.y;
}

// Premultiplied.
vec4 glass() {
    vec4 colour = unpackUnorm4x8(glass_colour);
    return vec4(colour.rgb * brightness, 1.0) * colour.a;
}

// A tint of one half leaves a texel unchanged.
vec4 lit(vec4 colour, vec3 from_eye) {
    float share = clamp((far - length(from_eye)) * per_fade_length, 0.0, 1.0);
    return vec4(colour.rgb * (2.0 * brightness), colour.a * share * share * (3.0 - 2.0 * share));
}
