// Smooth lines with round ends, for the lab's graphs and arrows.

IN vec4 p3d_Vertex;
IN vec4 p3d_Color;
IN vec4 stroke;
uniform mat4 p3d_ModelViewProjectionMatrix;
OUT vec4 color;
OUT vec4 place;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    color = p3d_Color;
    place = stroke;
}
