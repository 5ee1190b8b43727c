IN vec3 color;

void main() { PIXEL = vec4(color, 1.0); }
