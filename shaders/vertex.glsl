// What the vertex shaders of meshes and sprites share.

// A billboard stays upright, however the head rolls.
vec3 billboard_offset(vec3 centre, vec2 right_and_down) {
    vec3 right = billboard_right;
    vec3 down = billboard_down;
    if (billboards_face_head != 0.0) {
        vec3 away = centre - head + vec3(0.0, 0.0, 1e-3);
        right = normalize(vec3(away.z, 0.0, -away.x));
        down = cross(normalize(away), right);
    }
    return right * right_and_down.x + down * right_and_down.y;
}

// A tint of one half leaves a texel unchanged.
vec4 lit(vec4 colour, vec3 from_eye) {
    float share = clamp((far - length(from_eye)) * per_fade_length, 0.0, 1.0);
    return vec4(colour.rgb * (2.0 * brightness), colour.a * share * share * (3.0 - 2.0 * share));
}
