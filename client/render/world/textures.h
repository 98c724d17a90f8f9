/* Puts a level's textures on the graphics processor, shrunk if need be to fit a budget. */
#pragma once

#include "client/render/gpu/program.h"
#include "common/level/level.h"

/* One name for each texture, or 0 for one that does not decode. The caller frees the array. */
GLuint *textures_upload(const level *source, bool software_renderer);
