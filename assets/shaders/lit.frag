// The lit stage, for each pixel: shadow, lamp, texture, gloss, pattern, gamma and fog.

#ifdef TEXTURED
IN vec3 paint_at;
uniform sampler2D p3d_Texture0;
uniform float flash;
#endif

#ifdef DEPTH_ONLY
void main() {
#ifdef TEXTURED
    if (TEXTURE(p3d_Texture0, paint_at.xy).a * paint_at.z < 0.3) discard;  // the sun shines through
#endif
    PIXEL = vec4(1.0);
}
#else

IN vec4 base;
IN vec3 sunlight, shadow_at;
uniform sampler2DShadow shadow_map;
uniform vec2 shadow_step[1];
uniform vec3 fog_color;
#ifdef LAMP
IN vec4 to_lamp;
IN vec3 lamplight;
#endif
#ifdef GLOSS
IN vec3 normal, halfway;
uniform vec3 sun_color;
uniform float gloss;
#endif
#if defined(GRID) || defined(STRIPES)
IN vec2 ground;
uniform vec2 pattern;  // its spacing, and how much it darkens
#endif

float tap(float x, float y) { return SHADOW(shadow_map, shadow_at + vec3(x, y, 0.0) * shadow_step[0].x); }

// A tap is one sample of the shadow map, and blends four texels. Taps are the slowest thing here,
// so at low quality only floors, where shadows show most, get a second one.
float sunshine() {
#if defined(SUNNY)
    return 1.0;
#elif TAPS > 2
    float sum = 0.0;
    for (int i = 0; i < TAPS; i++) {  // an even spiral
        float radius = sqrt((float(i) + 0.5) / float(TAPS)), angle = float(i) * 2.4;
        sum += tap(radius * cos(angle), radius * sin(angle));
    }
    return sum / float(TAPS);
#elif defined(BACKDROP) && TAPS == 2
    return (tap(0.8, 0.6) + tap(-0.8, -0.6)) * 0.5;
#else
    return tap(0.0, 0.0);
#endif
}

void main() {
    float sun = sunshine();
    vec3 color = base.rgb + sunlight * sun;

#ifdef LAMP
    float distance2 = dot(to_lamp.xyz, to_lamp.xyz);
    color += lamplight * (max(to_lamp.w, 0.0) * inversesqrt(distance2) / (3.0 + distance2));
#endif
    float opacity = 1.0;
#ifdef TEXTURED
    vec4 texel = TEXTURE(p3d_Texture0, paint_at.xy);
    color = color * texel.rgb * texel.rgb * (0.75 + 0.25 * texel.rgb) + flash;  // close to pow(texel, 2.2)
    opacity = texel.a * paint_at.z;
#endif
#ifdef GLOSS
    float aligned = max(dot(normalize(normal), halfway), 0.0);
    aligned = aligned / (24.0 - 23.0 * aligned);  // a small bright spot, cheaper than pow()
    color += sun_color * (gloss * sun * aligned * aligned);
#endif
#if defined(LAMP) || defined(TEXTURED) || defined(GLOSS)  // otherwise lit.vert has done this
    color = screen_color(color);
#endif

#if defined(GRID) || defined(STRIPES)
    float darker = pattern.y * (0.42 + 0.2 * pattern.y);  // as a share of the screen colour, not of the light
#endif
#ifdef GRID
    // Lines narrower than a pixel are drawn a pixel wide and fainter, so they never flicker.
    vec2 cells = ground / pattern.x, pixel = fwidth(cells), width = max(pixel, 0.035);
    vec2 line = clamp((width * 0.5 - abs(fract(cells + 0.5) - 0.5)) / pixel + 0.5, 0.0, 1.0) * 0.035 / width;
    color *= 1.0 - darker * max(line.x, line.y);
#endif
#ifdef STRIPES
    float along = ground.y / pattern.x;
    color *= 1.0 - darker * clamp((abs(fract(along * 0.5 + 0.25) - 0.5) * 2.0 - 0.5) / fwidth(along) + 0.5, 0.0, 1.0);
#endif
    PIXEL = vec4(mix(color, fog_color, clamp(base.a, 0.0, 1.0)), opacity);
}
#endif
