// Stretches one layer over the viewport, opaque.

layout(binding = 0) uniform sampler2DArray source;
layout(location = 0) uniform vec4 layer_and_is_linear;

in vec2 uv;

out vec4 colour;

void main() {
    vec3 shown = textureLod(source, vec3(uv, layer_and_is_linear.x), 0.0).rgb;
    colour = vec4(layer_and_is_linear.y != 0.0 ? to_linear(shown) : shown, 1.0);
}
