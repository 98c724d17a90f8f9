#include "client/app/files/saved_files.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/background_job.h"

#include <stdlib.h>

enum { STEM_BYTES = 160, EXTENSION_BYTES = 12 };

typedef struct queued_file {
    char stem[STEM_BYTES], extension[EXTENSION_BYTES];
    byte_buffer contents;
    rgb_picture picture; /* in place of the contents, if it has pixels */
    save_result result;
    struct queued_file *next;
} queued_file;

struct saved_files {
    queued_file *first; /* the job's, while that runs */
    background_job job;
};

saved_files *saved_files_create(void)
{
    return memory_zeroed(1, sizeof(saved_files));
}

bool saved_files_folder(char out[PATH_BYTES], error_info *error)
{
    return path_user_folder(out, FOLDER_DATA, error) &&
           (path_join(out, out, "saved") ||
            error_set(error, "the data folder's path is too long")) &&
           folder_make(out, error);
}

static bool find_free_path(const queued_file *file, char path[PATH_BYTES], error_info *error)
{
    char folder[PATH_BYTES], name[2 * STEM_BYTES];
    if (!saved_files_folder(folder, error))
        return false;
    snprintf(name, sizeof name, "%s%s", file->stem, file->extension);
    for (unsigned copy = 2; path_join(path, folder, name); copy++) {
        if (!file_exists(path))
            return true;
        snprintf(name, sizeof name, "%s-%u%s", file->stem, copy, file->extension);
    }
    return error_set(error, "%s: the path is too long", folder);
}

static void write_file(void *context)
{
    queued_file *file = context;
    save_result *result = &file->result;
    result->ok = (!file->picture.pixels.data ||
                  picture_encode_png(&file->picture, &file->contents, &result->error)) &&
                 find_free_path(file, result->path, &result->error) &&
                 file_write(result->path, file->contents.data, file->contents.size, FILE_SHARED,
                            &result->error);
}

/* A name may hold a room's or a player's. These characters mean something to Windows or a path. */
static void copy_safely(char *out, size_t capacity, const char *text, size_t size)
{
    text_clean(out, capacity, text, size);
    for (char *at = out; (at = strpbrk(at, "/\\:*?\"<>|"));)
        *at = '_';
}

static queued_file *add_file(saved_files *s, const char *name)
{
    queued_file *file = memory_zeroed(1, sizeof *file), **end = &s->first;
    name += strspn(name, ". ");
    const char *dot = strrchr(name, '.');
    size_t stem_size = dot ? (size_t)(dot - name) : strlen(name);
    copy_safely(file->stem, sizeof file->stem, name, stem_size);
    copy_safely(file->extension, sizeof file->extension, name + stem_size,
                strlen(name + stem_size));
    while (*end)
        end = &(*end)->next;
    return *end = file;
}

void saved_files_add(saved_files *s, const char *name, byte_buffer *contents, bool to_print)
{
    queued_file *file = add_file(s, name);
    file->contents = *contents;
    file->result.to_print = to_print;
    *contents = (byte_buffer){0};
}

void saved_files_add_picture(saved_files *s, const char *name, rgb_picture *picture)
{
    add_file(s, name)->picture = *picture;
    *picture = (rgb_picture){0};
}

static save_result remove_first(saved_files *s)
{
    queued_file *file = s->first;
    save_result result = file->result;
    s->first = file->next;
    bytes_free(&file->contents);
    bytes_free(&file->picture.pixels);
    free(file);
    return result;
}

bool saved_files_poll(saved_files *s, save_result *result)
{
    if (s->first && !s->job.started)
        background_job_start(&s->job, write_file, s->first, false);
    if (!background_job_collect(&s->job))
        return false;
    *result = remove_first(s);
    return true;
}

void saved_files_destroy(saved_files *s)
{
    while (s && s->first) {
        if (s->job.started)
            background_job_wait(&s->job);
        else
            write_file(s->first);
        remove_first(s);
    }
    free(s);
}

void file_url_append(byte_buffer *out, const char *path)
{
    bytes_printf(out, "file://%s", path[0] == '/' ? "" : "/");
    for (const char *at = path; *at; at++) {
        bool plain = (*at >= 'a' && *at <= 'z') || (*at >= 'A' && *at <= 'Z') ||
                     strchr("0123456789/:-_.", *at);
        if (plain)
            bytes_append(out, at, 1);
        else
            bytes_printf(out, "%%%02X", (uint8_t)*at);
    }
}
