// Put before every vertex shader that draws the world. One of ONE_VIEW, INSTANCED_VIEWS and MULTIVIEW is defined, and
// INSTANCES_PER_COPY says how many instances draw one copy of a mesh.

#if defined(MULTIVIEW)
#extension GL_OVR_multiview2 : require
layout(num_views = 2) in;
#define EYE int(gl_ViewID_OVR)
#elif defined(INSTANCED_VIEWS)
#extension GL_ARB_shader_viewport_layer_array : require
#define EYE (gl_InstanceID % INSTANCES_PER_COPY)
#else
#define EYE 0
#endif
#define COPY (gl_InstanceID / INSTANCES_PER_COPY)

// The stereo modes must agree to the last bit.
invariant gl_Position;

void emit(vec4 clip) {
    gl_Position = clip;
#if defined(INSTANCED_VIEWS)
    gl_ViewportIndex = EYE;
#endif
}
