// Black outside a cone round the eye's axis.

in vec2 tangents;
flat in float closure;

out vec4 premultiplied;

const float OPEN = radians(65.0);
const float CLOSED = radians(14.0);
const float SOFT_EDGE = radians(16.0);
// The corners darken gradually too, so that nothing pops when the vignette begins.
const float ONSET = 8.0;

void main() {
    float clear_within = mix(OPEN, CLOSED, closure);
    float outside = smoothstep(clear_within, clear_within + SOFT_EDGE, atan(length(tangents)));
    premultiplied = vec4(0.0, 0.0, 0.0, outside * min(closure * ONSET, 1.0));
}
