/* FBX, binary or text. Assimp parses it; units, axes, nodes and faces are handled here. */
#pragma once

#include "server/import/assembly/builder.h"

/* Frees `file` as soon as it can. */
bool fbx_read(byte_buffer *file, bundle *files, builder *out, error_info *error);
