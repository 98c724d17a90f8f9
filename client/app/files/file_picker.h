/* One folder's subfolders, and its recordings or its models. */
#pragma once

#include "common/platform/file.h"

enum { PICKER_ENTRIES_MAX = 10000 };

typedef enum { PICK_RECORDING, PICK_LEVEL } file_purpose;

typedef struct {
    char name[256];
    bool folder;
    uint64_t modified_ns;
} folder_entry;

/* Zero has listed nothing. */
typedef struct {
    file_purpose purpose;
    char folder[PATH_BYTES];
    folder_entry *entries; /* folders by name, then files from the newest */
    size_t count, capacity;
} file_picker;

/* Where it last was for that purpose; at first, where such files usually are. */
void file_picker_open(file_picker *picker, file_purpose purpose);
/* On failure it stays where it was. */
bool file_picker_enter(file_picker *picker, const char *folder, error_info *error);
void file_picker_free(file_picker *picker);
