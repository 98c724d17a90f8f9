#include "client/app/render/world/surface_programs.h"

#include "client/app/render/world/surface_shaders.h"
#include "common/base/log.h"

#include <stdio.h>

static const char *truth(uint32_t bit)
{
    return bit ? "true" : "false";
}

const surface_program *surface_programs_get(surface_programs *programs, uint32_t features)
{
    surface_program *program = &programs->by_features[features];
    if (program->tried)
        return program;
    program->tried = true;

    char constants[160];
    snprintf(constants, sizeof constants,
             "const bool TEXTURE = %s, EMISSIVE_TEXTURE = %s, CUTOFF = %s, UNLIT = %s, "
             "GLAZED = %s, DEPTH_ONLY = %s;\n",
             truth(features & FEATURE_TEXTURE), truth(features & FEATURE_EMISSIVE_TEXTURE),
             truth(features & FEATURE_CUTOFF), truth(features & FEATURE_UNLIT),
             truth(features & FEATURE_GLAZED), truth(features & FEATURE_DEPTH_ONLY));
    program_source source =
        features & FEATURE_BY_VERTEX ? surface_lit_by_vertex : surface_lit_by_pixel;
    source.constants = constants;
    error_info error;
    program->id = program_create(&source, &error);
    if (!program->id) {
        log_error("%s", error.message);
        return program;
    }
    program->placement = glGetUniformLocation(program->id, "placement");
    program->rotation = glGetUniformLocation(program->id, "rotation");
    program->colour = glGetUniformLocation(program->id, "colour");
    program->emissive = glGetUniformLocation(program->id, "emissive");
    return program;
}

void surface_programs_destroy(surface_programs *programs)
{
    for (int i = 0; i < FEATURE_SETS; i++)
        glDeleteProgram(programs->by_features[i].id);
    *programs = (surface_programs){0};
}
