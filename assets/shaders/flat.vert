// Unlit colour: halos, markers and the HUD's text and panels.

IN vec4 p3d_Vertex;
IN vec4 p3d_Color;
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec4 p3d_ColorScale;
OUT vec4 color;
#if defined(TEXT) || defined(PANEL) || defined(PICTURE) || defined(TEXTURED)
IN vec2 p3d_MultiTexCoord0;
OUT vec2 uv;
#endif

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    color = p3d_Color * p3d_ColorScale;
#if defined(TEXT) || defined(PANEL) || defined(PICTURE) || defined(TEXTURED)
    uv = p3d_MultiTexCoord0;
#endif
}
