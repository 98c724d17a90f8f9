#include "client/render/world/surface_programs.h"

#include "client/render/world/surface_shaders.h"
#include "common/base/bytes.h"
#include "common/base/memory.h"

/* In the order of their bits. */
static const char *const feature_names[] = {"TEXTURE",   "EMISSIVE_TEXTURE", "CUTOFF",
                                            "UNLIT",     "GLAZED",           "DEPTH_ONLY",
                                            "BY_VERTEX", "CHECKED",          "SHINY"};
_Static_assert(1 << COUNT_OF(feature_names) == FEATURE_SETS, "every feature has a name");

static GLuint compile(uint32_t features, error_info *error)
{
    byte_buffer constants = {0};
    for (size_t bit = 0; bit < COUNT_OF(feature_names); bit++)
        bytes_printf(&constants, "const bool %s = %s;\n", feature_names[bit],
                     features >> bit & 1 ? "true" : "false");
    program_source source =
        features & FEATURE_BY_VERTEX ? surface_lit_by_vertex : surface_lit_by_pixel;
    source.constants = (const char *)constants.data;
    GLuint id = program_create(&source, error);
    bytes_free(&constants);
    return id;
}

const surface_program *surface_programs_get(surface_programs *programs, uint32_t features)
{
    surface_program *program = &programs->by_features[features];
    if (program->tried)
        return program;
    program->tried = true;

    program->id = compile(features, &programs->failure);
    if (!program->id)
        return program;
    program->placement = glGetUniformLocation(program->id, "placement");
    program->rotation = glGetUniformLocation(program->id, "rotation");
    program->colour = glGetUniformLocation(program->id, "colour");
    program->emissive = glGetUniformLocation(program->id, "emissive");
    program->finish = glGetUniformLocation(program->id, "finish");
    return program;
}

void surface_programs_destroy(surface_programs *programs)
{
    for (int i = 0; i < FEATURE_SETS; i++)
        glDeleteProgram(programs->by_features[i].id);
    *programs = (surface_programs){0};
}
