layout(binding = 0) uniform sampler2DArray pictures;
layout(binding = 1) uniform sampler2DArray live_picture;

in vec2 texel;
in vec4 tint;
flat in int picture;

out vec4 premultiplied;

const int LIVE = -2;

void main() {
    vec4 colour = vec4(vec3(128.0 / 255.0), 1.0);
    if (picture >= 0) {
        colour = texelFetch(pictures, ivec3(clamp(ivec2(texel), ivec2(0), textureSize(pictures, 0).xy - 1), picture), 0);
    } else if (picture == LIVE) {
        colour = textureLod(live_picture, vec3(texel / vec2(textureSize(live_picture, 0).xy), 0.0), 0.0);
    }
    premultiplied = vec4(min(2.0 * colour.rgb * tint.rgb, 1.0), 1.0) * (colour.a * tint.a);
}
