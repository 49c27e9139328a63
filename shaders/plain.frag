// An opaque surface without a texture.

centroid in vec4 tint;

out vec4 plain_colour;

void main() {
    plain_colour = vec4(tint.rgb, 1.0);
}
