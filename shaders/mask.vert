// Covers what the lenses hide at the near plane, so that nothing else is drawn there.

layout(std430, binding = 1) readonly buffer Mask {
    vec4 tangents_and_side[];
};

out vec2 tangents;
flat out float closure;

void main() {
    vec4 corner = tangents_and_side[gl_VertexID];
    vec2 point = corner.xy * eyes[EYE].tangent_scale + eyes[EYE].tangent_shift;
    emit(vec4(corner.z == eyes[EYE].side ? point : vec2(0.0), 1.0, 1.0));
    tangents = vec2(1e3);
    closure = 1.0;
}
