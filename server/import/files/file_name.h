/* File names as models give them, which is seldom quite how the files are called. */
#pragma once

#include "common/platform/file.h"

/* How well a file's name answers a reference, from worst to best. */
typedef enum { NAME_DIFFERS, NAME_OTHER_IMAGE, NAME_OTHER_CASE, NAME_SAME } name_likeness;

/* NAME_OTHER_IMAGE is "wall.png" for "wall.tga": shops convert textures and leave the model. */
name_likeness file_name_compare(const char *wanted, const char *name);

/* `reference` as seen from the folder of the file `beside`, with forward slashes and no "." or
 * "..". False if it is absolute, too long, or climbs out of the top. */
bool file_name_resolve(char out[PATH_BYTES], const char *beside, const char *reference);
/* What follows the last slash of either kind. */
const char *file_name_base(const char *reference);
/* True for a path through a hidden file or folder, or through what macOS adds to an archive. */
bool file_name_is_hidden(const char *path);

enum { FILE_NAME_RECODINGS = 14 };

/* Another spelling of the name: from a legacy encoding into UTF-8, or the other way about. False
 * when the name is ASCII, or makes no sense read that way. */
bool file_name_recode(char out[PATH_BYTES], const char *name, uint32_t recoding);
