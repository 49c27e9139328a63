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

const float OVERLAY = 1.0;
const float PANEL = 2.0;

void main() {
    vec2 in_eye = (uv - 0.5) * parameters[0].xy + 0.5;
    vec3 light = to_linear(textureLod(eyes, vec3(in_eye, parameters[0].z), 0.0).rgb) * parameters[0].w;
    for (int first = 1; first < 13; first += 4) {
        vec3 hit = mat3(parameters[first].xyz, parameters[first + 1].xyz, parameters[first + 2].xyz) * vec3(in_eye, 1.0);
        vec2 on_quad = hit.xy / hit.z;
        vec4 texel = parameters[first + 3];
        float kind = parameters[first].w;
        if (kind == OVERLAY || kind == PANEL) {
            // The sheets have no mipmaps and are usually shrunk, so take a few samples.
            vec2 across = dFdx(on_quad) / 3.0;
            vec2 up = dFdy(on_quad) / 3.0;
            texel = vec4(0.0);
            for (int tap = 0; tap < 9; tap++) {
                vec3 point = vec3(on_quad + across * float(tap % 3 - 1) + up * float(tap / 3 - 1), 0.0);
                texel += (kind == PANEL ? textureLod(panel, point, 0.0) : textureLod(overlay, point, 0.0)) / 9.0;
            }
        }
        if (hit.z > 0.0 && on_quad == clamp(on_quad, 0.0, 1.0) && texel.a > 0.0) {
            light = mix(light, to_linear(min(texel.rgb / texel.a, 1.0)), min(texel.a, 1.0));
        }
    }
    colour = vec4(to_shown(light), 1.0);
}
