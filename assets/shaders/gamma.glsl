// Every shader can call this. It turns light, in linear units, into a screen colour.
vec3 screen_color(vec3 light) {
    vec3 color = sqrt(light / max(max(light.r, light.g), max(light.b, 1.0)));  // too bright a colour keeps its hue
    return color * (1.138 - 0.138 * color);  // together, within 1% of pow(light, 1 / 2.2) and much quicker
}
