// What one camera shows the eyes. Positions are relative to its anchor, in the world's axes: x right, y down, z forward.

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
    // The light that the glass adds, and the share that it lets through.
    vec4 glass;
    float far;
    float per_fade_length;
};

const vec4 NO_GLASS = vec4(0.0, 0.0, 0.0, 1.0);
