/* The files around a model on the disk. A level goes to strangers, so a model may read only what
 * plausibly came with it: ordinary, unhidden files in and under its own folder, or under a textures
 * folder beside that. Links are followed only as far as those. */
#pragma once

#include "common/platform/file.h"

/* Real paths, each ending with a slash. */
typedef struct {
    char home[PATH_BYTES];
    char assets[PATH_BYTES]; /* a further folder that the user allows, or empty */
} folder_scope;

/* Gives the real path of the model, which must be an ordinary file. `assets` may be NULL. */
bool folder_open(const char *path, const char *assets, char model[PATH_BYTES], folder_scope *scope,
                 error_info *error);
/* The file at that path in any letter case, or else one of that name in the usual places. */
bool folder_find(const folder_scope *scope, const char *beside, const char *reference,
                 int64_t *steps_left, char found[PATH_BYTES]);

uint64_t folder_size(const char *path); /* 0 if it has gone */
/* Appends the file, stopping at `size_max` bytes. */
bool folder_read(const char *path, size_t size_max, byte_buffer *out, error_info *error);
