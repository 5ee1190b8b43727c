IN vec4 color;

#if defined(TEXT)
IN vec2 uv;
uniform sampler2D p3d_Texture0;

void main() { PIXEL = vec4(color.rgb, color.a * TEXTURE(p3d_Texture0, uv).a); }

#elif defined(PICTURE)
IN vec2 uv;
uniform sampler2D p3d_Texture0;

void main() { PIXEL = vec4(TEXTURE(p3d_Texture0, uv).rgb, 1.0); }

#elif defined(TEXTURED)
IN vec2 uv;
uniform sampler2D p3d_Texture0;

void main() { PIXEL = color * TEXTURE(p3d_Texture0, uv); }

#elif defined(PANEL)
IN vec2 uv;
uniform vec4 box;  // width, height, corner radius and border width, in pixels
uniform vec4 fill, border;
uniform sampler2D p3d_Texture0;

void main() {
    // How far this pixel lies outside the rounded box. Fading over one pixel makes the edge smooth.
    vec2 past = abs(uv - 0.5) * box.xy - box.xy * 0.5 + box.z;
    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - box.z;
    float on_border = border.a * clamp(outside + box.w + 0.5, 0.0, 1.0);
    float opacity = on_border + fill.a * (1.0 - on_border);
    vec3 paint = mix(fill.rgb, border.rgb, on_border / max(opacity, 0.001));
    PIXEL = color * vec4(paint, opacity * clamp(0.5 - outside, 0.0, 1.0));
#if defined(IMAGE)
    PIXEL *= TEXTURE(p3d_Texture0, uv);
#endif
}

#else
void main() { PIXEL = color; }
#endif
