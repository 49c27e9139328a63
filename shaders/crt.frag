// A worn television.

layout(binding = 0) uniform sampler2DArray source;
layout(location = 0) uniform vec4 seconds;

in vec2 uv;

out vec4 colour;

const float TAU = 6.2831853;
const float BULGE = 0.09;
const float LINE_PIXELS = 4.2;
const float SECONDS_PER_LINE = 1.8;
const float FLICKER_HZ = 17.5;
const vec2 MISREGISTER[3] = vec2[](vec2(0.001, 0.001), vec2(0.0, -0.002), vec2(-0.002, 0.0));
const vec2 GHOST[3] = vec2[](vec2(0.019, -0.019), vec2(-0.017, -0.015), vec2(-0.016, -0.014));
const vec3 GHOST_SHARE = vec3(0.08, 0.05, 0.08);

void main() {
    float time = seconds.x;
    vec2 centred = uv * 2.0 - 1.0;
    centred *= 1.01 + BULGE * centred.yx * centred.yx * vec2(0.45, 0.7);
    vec2 on_tube = centred * 0.5 + 0.5;
    vec2 wobble = vec2(0.0017 * sin(0.4 * time + 19.0 * on_tube.y) * sin(0.9 * time + 31.0 * on_tube.y), 0.0);

    vec3 glow;
    for (int gun = 0; gun < 3; gun++) {
        vec2 beam = on_tube + wobble + MISREGISTER[gun];
        glow[gun] = textureLod(source, vec3(beam, 0.0), 0.0)[gun]
            + GHOST_SHARE[gun] * textureLod(source, vec3(beam + GHOST[gun], 0.0), 0.0)[gun];
    }
    glow += 0.05;
    glow = min(glow * mix(vec3(1.0), glow, 0.4), 1.0) * vec3(0.95, 1.05, 0.95);

    vec2 inside = max(1.0 - centred * centred, 0.0);
    float falloff = pow(inside.x * inside.y, 0.3);
    float line = 0.5 + 0.5 * sin(TAU * (on_tube.y * seconds.y / LINE_PIXELS + time / SECONDS_PER_LINE));
    float grille = (int(gl_FragCoord.x) & 1) == 0 ? 1.0 : 0.35;
    float flicker = 1.0 + 0.01 * sin(TAU * FLICKER_HZ * time);
    colour = vec4(glow * 2.8 * falloff * mix(0.4, 0.78, line * line) * grille * flicker, 1.0);
}
