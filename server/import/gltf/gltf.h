/* glTF 2.0, as text or as GLB. */
#pragma once

#include "server/import/assembly/builder.h"

/* Changes `file`. */
bool gltf_read(byte_buffer *file, bundle *files, builder *out, error_info *error);
