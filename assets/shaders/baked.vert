// In place of lit.vert at low quality, for a model with its shade baked in and small triangles.
// All the light is worked out at their corners, and no shadow falls on it, so a pixel costs next to nothing.

IN vec4 p3d_Vertex, p3d_Color;
IN vec3 p3d_Normal;
uniform mat4 p3d_ModelViewProjectionMatrix, p3d_ModelMatrix;
uniform vec3 sky_color, ground_color, sun_color, sun_direction, rim_color, rim_direction, lamp_color, fog_color;
uniform vec3 lamp[1];
uniform vec4 fog[1];
OUT vec3 color;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    vec3 n = p3d_Normal, to_lamp = lamp[0] - (p3d_ModelMatrix * p3d_Vertex).xyz;  // it is never turned
    vec3 albedo = p3d_Color.rgb * p3d_Color.rgb * (0.75 + 0.25 * p3d_Color.rgb);  // close to pow(color, 2.2)
    vec3 light = mix(ground_color, sky_color, n.y * 0.5 + 0.5) + rim_color * max(dot(n, rim_direction), 0.0);
    color = albedo * (light + sun_color * max(dot(n, sun_direction), 0.0));

    float distance2 = dot(to_lamp, to_lamp);
    color += mix(albedo, vec3(0.08), 0.45) * lamp_color * (max(dot(n, to_lamp), 0.0) * inversesqrt(distance2) / (3.0 + distance2));
    color = screen_color(color);

    float depth = gl_Position.w - fog[0].w, thickness = max(depth, 0.0) * fog[0].z;
    color = mix(color, fog_color, clamp((depth - fog[0].x) * fog[0].y + 1.0 - exp(-thickness * thickness), 0.0, 1.0));
#ifdef DARK
    color = mix(color, fog_color, darkness((p3d_ModelMatrix * p3d_Vertex).xyz));
#endif
}
