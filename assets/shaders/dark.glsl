// For a dark stage. The darkness is fog, worked out for each vertex, so it costs a pixel nothing.
uniform vec3 pools[8];  // of light: x, z and radius

float darkness(vec3 at) {
    float light = 0.0;
    for (int i = 0; i < 8; i++) light += 1.0 - smoothstep(0.3, 1.0, distance(at.xz, pools[i].xy) / pools[i].z);
    return 1.0 - min(light, 1.0);
}
