// Black outside a cone round the eye's axis.

in vec2 tangents;
flat in float closure;

out vec4 premultiplied;

const float OPEN = radians(65.0);
const float CLOSED = radians(14.0);
const float SOFT_EDGE = radians(16.0);

void main() {
    float clear_within = mix(OPEN, CLOSED, closure);
    premultiplied = vec4(0.0, 0.0, 0.0, smoothstep(clear_within, clear_within + SOFT_EDGE, atan(length(tangents))));
}
