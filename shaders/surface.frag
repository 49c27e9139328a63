// The world's surfaces. CUTOUT and FADING discard clear texels; without them the shader cannot discard, which keeps
// a tiled GPU's early depth test working.

layout(binding = 0) uniform sampler2DArray textures;

in vec2 uv;
centroid in vec4 tint;
flat in vec2 layer_and_solidity;
flat in vec4 cover;

out vec4 premultiplied;

// Keeps magnified texels square, but blends their edges over one pixel so that they do not crawl.
vec4 crisp_texel() {
    vec2 size = vec2(textureSize(textures, 0).xy);
    vec2 texel = uv * size;
    vec2 seam = round(texel);
    vec2 pixel = clamp(fwidth(texel), 1e-4, 1.0);
    texel = seam + clamp((texel - seam) / pixel, -0.5, 0.5);
    return texture(textures, vec3(texel / size, layer_and_solidity.x));
}

void main() {
    vec4 texel = crisp_texel();
    vec3 colour = min(texel.rgb * tint.rgb, 1.0) * (1.0 - cover.a) + cover.rgb;
#if defined(CUTOUT) && defined(MULTISAMPLED)
    float coverage = (texel.a - 0.5) / max(fwidth(texel.a), 1e-4) + 0.5;
    if (coverage <= 0.0) discard;
    premultiplied = vec4(colour, coverage);
#elif defined(CUTOUT) || defined(FADING)
    if (texel.a < 0.5 || tint.a <= 0.0) discard;
    premultiplied = vec4(colour, 1.0) * tint.a;
#else
    premultiplied = vec4(colour, layer_and_solidity.y) * (texel.a * tint.a);
#endif
}
