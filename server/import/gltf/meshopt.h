#pragma once

#include "server/import/gltf/storage.h"

/* Replaces `bytes` with what they decompress to. `packing` is a view's EXT_meshopt_compression. */
bool gltf_meshopt_decode(gltf_storage *storage, const cJSON *packing, gltf_bytes *bytes,
                         error_info *error);
