#include "client/app/files/file_picker.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdlib.h>
#include <uv.h>

static bool suits(file_purpose purpose, const char *name)
{
    static const char *const levels[] = {".glb", ".gltf", ".obj", ".fbx", ".zip", ".mrl"};
    for (size_t i = 0; purpose == PICK_LEVEL && i < COUNT_OF(levels); i++)
        if (text_ends_with_nocase(name, levels[i]))
            return true;
    return purpose == PICK_RECORDING && text_ends_with_nocase(name, ".mrec");
}

static int compare_entries(const void *left, const void *right)
{
    const folder_entry *a = left, *b = right;
    if (a->folder != b->folder)
        return b->folder - a->folder;
    if (!a->folder && a->modified_ns != b->modified_ns)
        return a->modified_ns > b->modified_ns ? -1 : 1;
    return strcmp(a->name, b->name);
}

static bool add_entry(void *context, const char *name)
{
    file_picker *picker = context;
    char path[PATH_BYTES];
    file_info info;
    if (name[0] == '.' || !path_join(path, picker->folder, name) || file_stat(path, &info) != 0 ||
        !(info.kind == FILE_KIND_FOLDER || suits(picker->purpose, name)))
        return true;
    picker->entries = memory_reserve(picker->entries, &picker->capacity, picker->count + 1,
                                     sizeof *picker->entries);
    folder_entry *entry = &picker->entries[picker->count++];
    *entry =
        (folder_entry){.folder = info.kind == FILE_KIND_FOLDER, .modified_ns = info.modified_ns};
    snprintf(entry->name, sizeof entry->name, "%s", name);
    return picker->count < PICKER_ENTRIES_MAX;
}

bool file_picker_enter(file_picker *picker, const char *folder, error_info *error)
{
    file_picker next = {picker->purpose};
    int status = path_resolve(next.folder, folder);
    if (status == 0)
        status = folder_list(next.folder, add_entry, &next);
    if (status != 0) {
        file_picker_free(&next);
        return error_set(error, "%s: %s", folder, system_error_text(status));
    }
    if (next.count > 1)
        qsort(next.entries, next.count, sizeof *next.entries, compare_entries);
    file_picker_free(picker);
    *picker = next;
    return true;
}

static bool find_usual_folder(char out[PATH_BYTES], file_purpose purpose)
{
    error_info ignored;
    if (purpose == PICK_LEVEL)
        return uv_os_homedir(out, &(size_t){PATH_BYTES}) == 0;
    return path_user_folder(out, FOLDER_DATA, &ignored) && path_join(out, out, "recordings");
}

void file_picker_open(file_picker *picker, file_purpose purpose)
{
    char usual[PATH_BYTES];
    error_info ignored;
    bool again = picker->folder[0] && purpose == picker->purpose;
    picker->purpose = purpose;
    if (!(again && file_picker_enter(picker, picker->folder, &ignored)) &&
        !(find_usual_folder(usual, purpose) && file_picker_enter(picker, usual, &ignored)))
        file_picker_enter(picker, ".", &ignored);
}

void file_picker_free(file_picker *picker)
{
    free(picker->entries);
    *picker = (file_picker){0};
}
