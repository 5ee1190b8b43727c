IN vec4 color;
IN vec4 place;  // in pixels: how far along and across the line this is, then its length and its radius

void main() {
    float outside = length(vec2(place.x - clamp(place.x, 0.0, place.z), place.y)) - place.w;
    PIXEL = vec4(color.rgb, color.a * clamp(0.5 - outside, 0.0, 1.0));
}
