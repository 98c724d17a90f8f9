#include "client/ui/draw/canvas_gl.h"

#include "common/base/memory.h"

#include <epoxy/gl.h>

static const char vertex_source[] =
    "#version 330 core\n"
    "layout(location = 0) in vec4 corner;\n"
    "layout(location = 1) in vec4 colour;\n"
    "uniform vec2 window;\n"
    "uniform sampler2D atlas;\n"
    "noperspective out vec2 uv;\n"
    "noperspective out vec4 tint;\n"
    "void main() {\n"
    "    gl_Position = vec4((corner.xy / window - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);\n"
    "    uv = corner.zw / vec2(textureSize(atlas, 0));\n"
    "    tint = colour;\n"
    "}\n";

static const char fragment_source[] =
    "#version 330 core\n"
    "uniform sampler2D atlas;\n"
    "noperspective in vec2 uv;\n"
    "noperspective in vec4 tint;\n"
    "out vec4 pixel;\n"
    "void main() { pixel = vec4(tint.rgb, tint.a * texture(atlas, uv).r); }\n";

static void attach(GLuint program, GLenum kind, const char *source)
{
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

bool canvas_gl_create(canvas_gl *gl, error_info *error)
{
    gl->program = glCreateProgram();
    attach(gl->program, GL_VERTEX_SHADER, vertex_source);
    attach(gl->program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(gl->program);
    GLint linked;
    glGetProgramiv(gl->program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char reason[400];
        glGetProgramInfoLog(gl->program, sizeof reason, NULL, reason);
        return error_set(error, "the graphics driver refused the interface's shader: %s", reason);
    }

    glGenVertexArrays(1, &gl->vertex_array);
    glGenBuffers(1, &gl->buffer);
    glBindVertexArray(gl->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, gl->buffer);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(canvas_vertex), NULL);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(canvas_vertex),
                          /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL's way with offsets */
                          (const void *)offsetof(canvas_vertex, colour));
    glBindVertexArray(0);

    glGenTextures(1, &gl->texture);
    glBindTexture(GL_TEXTURE_2D, gl->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIZE, ATLAS_SIZE, 0, GL_RED, GL_UNSIGNED_BYTE,
                 NULL);
    return true;
}

void canvas_gl_destroy(canvas_gl *gl)
{
    glDeleteProgram(gl->program);
    glDeleteVertexArrays(1, &gl->vertex_array);
    glDeleteBuffers(1, &gl->buffer);
    glDeleteTextures(1, &gl->texture);
    *gl = (canvas_gl){0};
}

static void upload_changes(atlas *a)
{
    if (a->changed_bottom > a->changed_top)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, a->changed_top, ATLAS_SIZE,
                        a->changed_bottom - a->changed_top, GL_RED, GL_UNSIGNED_BYTE,
                        a->pixels[a->changed_top]);
    a->changed_top = ATLAS_SIZE;
    a->changed_bottom = 0;
}

void canvas_gl_draw(const canvas_gl *gl, canvas *c)
{
    glBindTexture(GL_TEXTURE_2D, gl->texture);
    glBindSampler(0, 0);
    upload_changes(c->atlas);
    glUseProgram(gl->program);
    glUniform2f(glGetUniformLocation(gl->program, "window"), c->width_px, c->height_px);
    glBindVertexArray(gl->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, gl->buffer);
    glBufferData(GL_ARRAY_BUFFER, c->count * sizeof *c->vertices, c->vertices, GL_STREAM_DRAW);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)c->count);
    glDisable(GL_BLEND);
    glBindVertexArray(0);
}
