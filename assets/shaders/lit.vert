// The lit stage, for each vertex. As much as possible is worked out here, because
// the work that lit.frag does for every pixel is slow on a computer with no graphics card.
// Light is added up in linear units, and the sum is turned back into screen colours.

IN vec4 p3d_Vertex;
IN vec3 p3d_Normal;
IN vec4 p3d_Color;
uniform mat4 p3d_ModelViewProjectionMatrix, p3d_ModelMatrix;
uniform vec4 p3d_ColorScale;

#ifdef INSTANCED  // one model drawn many times over
IN vec4 instance_place;  // x, y, z and scale
IN vec4 instance_rotation;   // a quaternion
IN vec4 instance_color;  // red, green, blue and glow
IN float instance_stretch;  // along its own y axis; the normals are left as they are
vec3 turned(vec3 v) { return v + 2.0 * cross(instance_rotation.xyz, cross(instance_rotation.xyz, v) + instance_rotation.w * v); }
#endif

#ifdef TEXTURED  // any Entity: it may have a texture, be see-through, or be unlit
IN vec2 p3d_MultiTexCoord0;
uniform mat4 p3d_TextureMatrix[1];
uniform float unlit;
OUT vec3 paint_at;  // the place on the texture, and the opacity
#endif

#ifndef DEPTH_ONLY
uniform vec3 sky_color, ground_color, sun_color, sun_direction, rim_color, rim_direction;
uniform vec3 eye[1], lamp[1];
uniform vec4 fog[1];  // where linear fog starts, 1 / its depth, exponential density, camera's set-back
uniform mat4 sun_matrix[1];
uniform vec2 shadow_step[1];  // the blur in shadow map units; how far off a surface to look, in world units
uniform float glow, flash;
OUT vec4 base;  // the light that no shadow takes away, and the fog
OUT vec3 sunlight, shadow_at;
#ifdef LAMP
uniform vec3 lamp_color;
OUT vec4 to_lamp;  // the vector to the lamp, and its dot product with the normal
OUT vec3 lamplight;
#endif
#ifdef GLOSS
OUT vec3 normal, halfway;
#endif
#if defined(GRID) || defined(STRIPES)
OUT vec2 ground;
#endif
#endif

void main() {
    vec4 vertex = p3d_Vertex;
    vec3 facing = p3d_Normal;
    vec4 paint = vec4(p3d_Color.rgb * p3d_ColorScale.rgb, 0.0);
#ifdef INSTANCED
    vertex.y *= instance_stretch;
    vertex.xyz = turned(vertex.xyz) * instance_place.w + instance_place.xyz;
    facing = turned(facing);
    paint = vec4(paint.rgb * instance_color.rgb, instance_color.a);
#endif
#ifdef TEXTURED
    paint_at = vec3((p3d_TextureMatrix[0] * vec4(p3d_MultiTexCoord0, 0.0, 1.0)).xy, p3d_Color.a * p3d_ColorScale.a);
    if (dot(facing, facing) == 0.0) facing = vec3(0.0, 1.0, 0.0);  // lines and points have no normal
#endif
    gl_Position = p3d_ModelViewProjectionMatrix * vertex;

#ifndef DEPTH_ONLY
    vec3 world = (p3d_ModelMatrix * vertex).xyz;
    mat3 axes = mat3(p3d_ModelMatrix[0].xyz, p3d_ModelMatrix[1].xyz, p3d_ModelMatrix[2].xyz);
    // Dividing by the scale squared keeps a stretched model's normals true.
    vec3 n = normalize(axes * (facing / vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]))));
    vec3 albedo = pow(paint.rgb, vec3(2.2));

    vec3 light = mix(ground_color, sky_color, n.y * 0.5 + 0.5) + rim_color * max(dot(n, rim_direction), 0.0);
    float depth = gl_Position.w - fog[0].w;
    float thickness = max(depth, 0.0) * fog[0].z;
    base = vec4(albedo * (light + glow) + (albedo + 0.08) * paint.a + flash, (depth - fog[0].x) * fog[0].y + 1.0 - exp(-thickness * thickness));
#ifdef DARK
    base.a = max(base.a, darkness(world));
#endif
    sunlight = albedo * sun_color * max(dot(n, sun_direction), 0.0);
    // Looking the shadow up a little way off the surface stops a surface from shadowing itself.
    shadow_at = (sun_matrix[0] * vec4(world + n * shadow_step[0].y, 1.0)).xyz;

#ifdef LAMP
    to_lamp = vec4(lamp[0] - world, dot(n, lamp[0] - world));
    lamplight = mix(albedo, vec3(0.08), 0.45) * lamp_color;  // so that even a near-black floor warms up
#endif
#ifdef GLOSS
    normal = n;
    halfway = normalize(normalize(eye[0] - world) + sun_direction);
#endif
#if defined(GRID) || defined(STRIPES)
    ground = world.xz;
#endif
#ifdef TEXTURED
    base = mix(base - vec4(vec3(flash), 0.0), vec4(albedo, 0.0), unlit);  // lit.frag adds the flash
    sunlight *= 1.0 - unlit;
#ifdef LAMP
    lamplight *= 1.0 - unlit;
#endif
#elif !defined(LAMP) && !defined(GLOSS)
    // No more light is added to a pixel, so its screen colours in shadow and in sunshine are known already.
    sunlight = screen_color(base.rgb + sunlight) - screen_color(base.rgb);
    base.rgb = screen_color(base.rgb);
#endif
#endif
}
