out vec2 tangents;
flat out float closure;

void main() {
    vec2 point = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    emit(vec4(point, 1.0, 1.0));
    tangents = (point - eyes[EYE].tangent_shift) / eyes[EYE].tangent_scale;
    closure = vignette;
}
