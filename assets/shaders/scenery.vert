// A world's surroundings. Light, fog and movement are all worked out here, so a pixel costs next to nothing.
// A colour's fourth number is 1 if it is lit and 0 if it glows. Any more than 1, or less than 0, is how far it sways.

IN vec4 p3d_Vertex;
IN vec3 p3d_Normal;
IN vec4 p3d_Color;
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec3 sky_color, ground_color, sun_color, sun_direction, rim_color, rim_direction, fog_color;
uniform vec4 fog[1];    // as in lit.vert
uniform vec4 focus[1];  // the place that the camera looks at, and the time
uniform float clouds;
#ifdef DRIFT
uniform vec3 eye[1];
uniform vec3 room, velocity;  // room: its width, its height and its floor
uniform vec4 ways;            // wander, tumble, flap and twinkle: see Drifter in sky.py
#endif
OUT vec4 color;

vec2 turned(vec2 v, float angle) { return v * cos(angle) + vec2(-v.y, v.x) * sin(angle); }

// Nearly a sine wave that repeats at each whole number, and much quicker.
vec2 wave(vec2 x) {
    x = abs(fract(x) * 2.0 - 1.0);
    return x * x * (6.0 - 4.0 * x) - 1.0;
}

void main() {
    float time = focus[0].w, lit = step(0.5, p3d_Color.a);
    vec3 at = p3d_Vertex.xyz, paint = p3d_Color.rgb;

#if defined(SKY)
    at.xz = turned(at.xz, (p3d_Color.a - 1.0) * time * 0.006);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(at, 0.0);  // with a 0, it is endlessly far away
    gl_Position.z = gl_Position.w * 0.99999;
    color = vec4(paint, 1.0);
#else

#if defined(DRIFT)
    vec3 start = p3d_Normal, size = room.xyx, corner = focus[0].xyz + vec3(-0.5 * room.x, room.z, -0.5 * room.x);
    float phase = dot(start, vec3(91.0, 57.0, 73.0));
    vec3 share = fract(start + (velocity * time * (0.8 + 0.4 * fract(phase)) - corner) / size);  // it wraps round
    vec3 edge = min(share, 1.0 - share);
    at.y += abs(at.z) * 0.6 * sin(time * ways.z + phase) * step(0.1, ways.z);
    at.xy = turned(at.xy, (time + phase) * ways.y);
    at.yz = turned(at.yz, (time + phase) * ways.y * 0.7);
    at *= min(1.0, 14.0 * min(edge.x, min(edge.z, edge.y + step(abs(velocity.y), 0.0))));
    at *= 1.0 - ways.w * 0.5 * (1.0 + sin(time * 1.7 + phase));
    at *= min(1.0, distance(corner + share * size, eye[0]) / 20.0);  // so that none looms in front of the camera
    at += corner + share * size + ways.x * vec3(1.0, 0.25, 1.0) * sin(time * vec3(0.7, 1.3, 0.9) + phase * vec3(1.0, 2.0, 3.0));
    paint *= mix(vec3(1.0), sqrt(min(sky_color + sun_color, 1.0)), lit);
#elif !defined(SHADE)
    vec2 sway = wave(at.zx * vec2(0.13, 0.17) + at.xz * 0.05 + time * vec2(0.23, 0.19)) * (abs(p3d_Color.a - 0.5) - 0.5);
    vec2 sky = wave((at.xz + at.zx * vec2(0.4, -0.3) - time * vec2(1.3, 0.3)) * vec2(0.019, 0.027));
    float sun = 1.0 - min(clouds * 2.0, 0.5) * clamp((sky.x + sky.y - 1.3 + clouds * 1.6) * 2.0, 0.0, 1.0);
    vec3 n = p3d_Normal;
    vec3 light = mix(ground_color, sky_color, n.y * 0.5 + 0.5) + rim_color * max(dot(n, rim_direction), 0.0);
    light += sun_color * (sun * max(dot(n, sun_direction), 0.0));
    paint *= mix(vec3(1.0), sqrt(light), lit) * (1.0 + sway.x * sway.y * 0.7);
    at.xz += sway;
#endif

    gl_Position = p3d_ModelViewProjectionMatrix * vec4(at, 1.0);
    float depth = gl_Position.w - fog[0].w, thickness = max(depth, 0.0) * fog[0].z;
    float haze = clamp(max(depth - fog[0].x, 0.0) * fog[0].y + 1.0 - exp(-thickness * thickness), 0.0, 1.0);
#ifdef SHADE
    color = vec4(paint, p3d_Color.a * (1.0 - haze));
#else
    color = vec4(mix(paint / max(max(paint.r, paint.g), max(paint.b, 1.0)), fog_color, haze), 1.0);
#endif
#endif
}
