/* A model with the files that came with it, in a folder or in a zip archive. It is the readers'
 * only way to a file, and so the one place that decides what a model may bring into a level. */
#pragma once

#include "common/platform/file.h"
#include "server/import/files/format.h"
#include "server/import/warnings.h"

/* Of everything that one import reads or unpacks. */
#define BUNDLE_BYTES_MAX ((size_t)1280 << 20)

typedef struct bundle bundle;

typedef struct {
    char path[PATH_BYTES];
    size_t entry; /* in an archive */
} bundle_file;

typedef struct {
    const char *entry;  /* which model of an archive; NULL chooses one */
    const char *assets; /* a further folder that the model may read from; may be NULL */
} bundle_options;

/* Returns NULL and fills `error` unless `path` is a model or an archive that holds one. */
bundle *bundle_open(const char *path, bundle_options options, warning_list *warnings,
                    error_info *error);
void bundle_close(bundle *files); /* accepts NULL */

const bundle_file *bundle_model(const bundle *files);
model_format bundle_model_format(const bundle *files);
bool bundle_is_archive(const bundle *files);

/* The file that `beside` means by `reference`, forgiving the ways in which paths go stale. */
bool bundle_find(bundle *files, const bundle_file *beside, const char *reference,
                 bundle_file *found, error_info *error);
/* Fills the empty `out`, or leaves it empty. */
bool bundle_read(bundle *files, const bundle_file *file, size_t size_max, byte_buffer *out,
                 error_info *error);
