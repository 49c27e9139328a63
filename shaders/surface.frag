// The world's textured surfaces. Only CUTOUT and FADING can discard, since that stops a tiled GPU's early depth test.

layout(binding = 0) uniform sampler2DArray textures;

in vec2 texel;
centroid in vec4 tint;
flat in float layer;
flat in float solidity;
#if defined(INSTRUMENTS)
#define cover NO_GLASS
#elif defined(OPAQUE)
// Most pixels take this way, and a constant costs them nothing. So nothing indoors may.
#define cover glass
#else
flat in vec4 cover;
#endif

// `cargo xtask bench` finds the opaque shaders in a driver's log by the names of their outputs.
#if defined(OPAQUE)
out vec4 opaque_colour;
#else
out vec4 premultiplied;
#endif

// Keeps magnified texels square, but blends their edges over one pixel so that they do not crawl.
vec4 crisp_texel() {
    ivec2 size = textureSize(textures, 0).xy;
    vec2 whole_texel = 1.0 / vec2(size);
    // Written as half of the other, the compiler factors it out, and lengthens the chain that the fetch waits for.
    vec2 half_texel = 1.0 / vec2(2 * size);
    vec2 seam = round(texel);
    vec2 pixel = clamp(fwidth(texel), 0.0, 1.0);
    vec2 beyond_seam = clamp((texel - seam) / pixel + 0.5, 0.0, 1.0);
    vec2 before_seam = seam * whole_texel - half_texel;
    return texture(textures, vec3(beyond_seam * whole_texel + before_seam, layer));
}

void main() {
    vec4 sampled = crisp_texel();
    vec3 colour = clamp(sampled.rgb * tint.rgb, 0.0, 1.0) * cover.a + cover.rgb;
#if defined(OPAQUE)
    opaque_colour = vec4(colour, 1.0);
#elif defined(CUTOUT) && defined(MULTISAMPLED)
    float coverage = (sampled.a - 0.5) / max(fwidth(sampled.a), 1e-4) + 0.5;
    if (coverage <= 0.0) discard;
    premultiplied = vec4(colour, coverage);
#elif defined(CUTOUT) || defined(FADING)
    if (sampled.a < 0.5 || tint.a <= 0.0) discard;
    premultiplied = vec4(colour, 1.0) * tint.a;
#else
    premultiplied = vec4(colour, solidity) * (sampled.a * tint.a);
#endif
}
