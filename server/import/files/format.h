/* Tells what a file is from how it starts, and only then from its name. */
#pragma once

#include "common/base/bytes.h"

enum { FORMAT_HEAD_BYTES = 1 << 16 };

/* Of several models in an archive, the one that is latest here is preferred. */
typedef enum {
    FORMAT_UNKNOWN,
    FORMAT_ZIP,
    FORMAT_OBJ,
    FORMAT_FBX,
    FORMAT_GLTF,
    FORMAT_LEVEL
} model_format;

model_format format_from_name(const char *path);
/* What to do with a kind of file that we do not read, as "; export it ...". Or NULL. */
const char *format_advice(const char *path);
/* `head` is the start of the file, and gets changed. Failure says what the file seems to be. */
bool format_detect(const char *path, byte_buffer *head, model_format *format, error_info *error);
