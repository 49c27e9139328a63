// One eye's layers, blended in linear light as a compositor does it.

layout(binding = 0) uniform sampler2DArray eyes;
layout(binding = 1) uniform sampler2DArray overlay;
layout(binding = 2) uniform sampler2DArray panel;

// [0] is the share of the eye's width and height that is shown, its layer, and whether it has a picture.
// Each quad then has four: the columns of a map from the eye's uv to its own (with its kind in the first w), and a
// premultiplied colour.
layout(location = 0) uniform vec4 parameters[13];

in vec2 uv;

out vec4 colour;

const float NONE = 0.0;
const float OVERLAY = 1.0;
const float PANEL = 2.0;

// The quads' pictures have no mipmaps and are usually shrunk, so this takes a few samples.
vec4 filtered(sampler2DArray picture, vec2 centre, vec2 across, vec2 up) {
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < 4; tap++) {
        vec2 offset = vec2(tap & 1, tap >> 1) * 0.5 - 0.25;
        sum += textureLod(picture, vec3(centre + across * offset.x + up * offset.y, 0.0), 0.0);
    }
    return sum / 4.0;
}

void main() {
    vec2 in_eye = (uv - 0.5) * parameters[0].xy + 0.5;
    vec3 shown = textureLod(eyes, vec3(in_eye, parameters[0].z), 0.0).rgb * parameters[0].w;
    for (int first = 1; first < 13 && parameters[first].w != NONE; first += 4) {
        vec3 hit = mat3(parameters[first].xyz, parameters[first + 1].xyz, parameters[first + 2].xyz) * vec3(in_eye, 1.0);
        vec2 on_quad = hit.xy / hit.z;
        vec2 across = dFdx(on_quad);
        vec2 up = dFdy(on_quad);
        if (hit.z > 0.0 && on_quad == clamp(on_quad, 0.0, 1.0)) {
            vec4 texel = parameters[first + 3];
            if (parameters[first].w == OVERLAY) {
                texel = filtered(overlay, on_quad, across, up);
            } else if (parameters[first].w == PANEL) {
                texel = filtered(panel, on_quad, across, up);
            }
            if (texel.a > 0.0) {
                shown = to_shown(mix(to_linear(shown), to_linear(min(texel.rgb / texel.a, 1.0)), min(texel.a, 1.0)));
            }
        }
    }
    colour = vec4(shown, 1.0);
}
