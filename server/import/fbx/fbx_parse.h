#pragma once

#include "common/base/bytes.h"
#include "server/import/warnings.h"

#include <assimp/scene.h>

/* Runs Assimp under a guard. The caller passes the scene to aiReleaseImport. Changes `file`. */
const struct aiScene *fbx_parse(byte_buffer *file, const char *path, warning_list *warnings,
                                error_info *error);
