IN vec4 color;

void main() { PIXEL = color; }
