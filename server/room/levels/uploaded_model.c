/* The importer may read what lies beside a model, so each has a folder of its own. A room holds a
 * lock on its model, by which another room on the same data folder knows to leave it. */
#include "server/room/levels/uploaded_model.h"

#include "common/bake/level_source.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/file_handle.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

struct uploaded_model {
    char uploads[PATH_BYTES]; /* empty for nowhere */
    char folder[PATH_BYTES], path[PATH_BYTES];
    file_handle file; /* negative while there is none */
    level_hash hash;
    atomic_bool cancelled;
    atomic_uint percent;
};

static bool remove_if_unlocked(void *folder, const char *name)
{
    char path[PATH_BYTES];
    file_handle file = path_join(path, folder, name) ? file_open(path, FILE_OPEN_READ) : -1;
    bool abandoned = file >= 0 && file_try_lock(file, FILE_LOCK_EXCLUSIVE);
    file_close(file);
    if (abandoned)
        file_remove(path);
    return true;
}

static bool clear_folder(void *uploads, const char *name)
{
    char folder[PATH_BYTES];
    if (path_join(folder, uploads, name) && folder_list(folder, remove_if_unlocked, folder) == 0)
        folder_remove(folder);
    return true;
}

uploaded_model *uploaded_model_create(const char *data_folder)
{
    uploaded_model *self = memory_zeroed(1, sizeof *self);
    self->file = -1;
    if (data_folder && path_join(self->uploads, data_folder, "uploads"))
        folder_list(self->uploads, clear_folder, self->uploads);
    else
        self->uploads[0] = '\0';
    return self;
}

static void delete_model(uploaded_model *self)
{
    if (self->file < 0)
        return;
    file_close(self->file);
    self->file = -1;
    file_remove(self->path);
    folder_remove(self->folder);
}

void uploaded_model_destroy(uploaded_model *self)
{
    delete_model(self);
    free(self);
}

bool uploaded_model_is(const uploaded_model *self, const level_hash *hash)
{
    return self->file >= 0 && level_hash_equal(&self->hash, hash);
}

/* Nothing of the uploader's name reaches the disk but a plain extension. */
static bool choose_path(uploaded_model *self, const char *name)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    const char *dot = strrchr(name, '.');
    bool has_extension = dot && dot[1] && strspn(dot + 1, plain) == strlen(dot + 1);
    char folder_name[16], file_name[16];
    snprintf(folder_name, sizeof folder_name, "%08x", (unsigned)randombytes_random());
    snprintf(file_name, sizeof file_name, "model%.8s", has_extension ? dot : "");
    return path_join(self->folder, self->uploads, folder_name) &&
           path_join(self->path, self->folder, file_name);
}

bool uploaded_model_store(uploaded_model *self, const char *name, const level_hash *hash,
                          byte_buffer *file, error_info *error)
{
    delete_model(self);
    if (!self->uploads[0] || !choose_path(self, name))
        return error_set(error, "this room has no folder to bake a model in: upload a baked level");
    if (!folder_make(self->folder, error))
        return false;
    int status = self->file = file_open(self->path, FILE_OPEN_NEW);
    if (self->file >= 0) {
        file_lock(self->file, FILE_LOCK_EXCLUSIVE);
        status = file_write_all(self->file, file->data, file->size);
    }
    bytes_free(file);
    self->hash = *hash;
    if (status == 0)
        return true;
    delete_model(self);
    return error_set(error, "the room cannot store the model: %s", system_error_text(status));
}

/* The uploader knows the file by its own name, and need not learn the room's folders. */
static void rename_in_error(const uploaded_model *self, const char *name, error_info *error)
{
    byte_buffer text = {0};
    const char *rest = error->message;
    for (const char *found; (found = strstr(rest, self->path)); rest = found + strlen(self->path))
        bytes_printf(&text, "%.*s%s", (int)(found - rest), rest, name);
    bytes_printf(&text, "%s", rest);
    error_format(error, "%s", (const char *)text.data);
    bytes_free(&text);
}

bool uploaded_model_bake(uploaded_model *self, const upload_source *source, byte_buffer *out,
                         fit_report *report, error_info *error)
{
    level_source_options options = {.fit = source->fit,
                                    .cancel = &self->cancelled,
                                    .percent_done = &self->percent,
                                    .report = report};
    bool baked = level_source_bake_with(self->path, &options, out, error);
    self->percent = 0;
    if (!baked)
        rename_in_error(self, source->name, error);
    return baked;
}

uint8_t uploaded_model_percent(const uploaded_model *self)
{
    unsigned percent = self->percent;
    return (uint8_t)MIN(percent, 100);
}

void uploaded_model_cancel(uploaded_model *self)
{
    self->cancelled = true;
}
