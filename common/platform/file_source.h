/* A file as a byte_source. */
#pragma once

#include "common/base/byte_source.h"

/* Its size is the file's now, though a writer may go on adding to it. NULL unless `path` is a
 * regular file that can be read. */
byte_source *file_source_open(const char *path, error_info *error);
