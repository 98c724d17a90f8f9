/* The files that a player saves: pictures, prize lists, recordings and pages to print. They go to
 * one folder, are written on another thread, and never replace each other. */
#pragma once

#include "client/app/files/picture_file.h"
#include "common/platform/file.h"

typedef struct saved_files saved_files;

typedef struct {
    bool ok, to_print;
    char path[PATH_BYTES];
    error_info error;
} save_result;

saved_files *saved_files_create(void);
void saved_files_destroy(saved_files *s); /* waits for what is queued; accepts NULL */
bool saved_files_folder(char out[PATH_BYTES], error_info *error); /* and makes it */

/* Both take the contents, and leave them empty. `name` may be any text. */
void saved_files_add(saved_files *s, const char *name, byte_buffer *contents, bool to_print);
void saved_files_add_picture(saved_files *s, const char *name, rgb_picture *picture);
/* Call it every frame. True once for each file, when it has been dealt with. */
bool saved_files_poll(saved_files *s, save_result *result);

/* Appends the file:// URL of an absolute path. */
void file_url_append(byte_buffer *out, const char *path);
