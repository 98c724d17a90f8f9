/* Wavefront OBJ with its MTL files. */
#pragma once

#include "server/import/assembly/builder.h"

/* Changes `file`. */
bool obj_read(byte_buffer *file, bundle *files, builder *out, error_info *error);
