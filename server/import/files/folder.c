#include "server/import/files/folder.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/import/files/file_name.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

_Static_assert(PATH_BYTES >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

/* What the disk costs, beside comparing a name in memory. */
enum { STEPS_A_NAME = 25, STEPS_A_FOLDER = 1500 };

static const char *const texture_folders[] = {"textures/", "texture/", "tex/", "maps/",
                                              "materials/"};

static bool is_ordinary_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool folder_open(const char *path, const char *assets, char model[PATH_BYTES], folder_scope *scope,
                 error_info *error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return error_set(error, "%s", strerror(errno));
    if (S_ISDIR(status.st_mode))
        return error_set(error, "this is a folder; name the model in it");
    if (!S_ISREG(status.st_mode) || !realpath(path, model))
        return error_set(error, "this is not an ordinary file");
    *scope = (folder_scope){0};
    memcpy(scope->home, model, (size_t)(path_name(model) - model));

    char real[PATH_BYTES];
    if (assets && !realpath(assets, real))
        return error_set(error, "--assets %s: %s", assets, strerror(errno));
    if (assets && snprintf(scope->assets, PATH_BYTES, "%s/", real[1] ? real : "") >= PATH_BYTES)
        return error_set(error, "--assets %s: the path is too long", assets);
    return true;
}

static bool lies_openly_under(const char *folder, size_t length, const char *path)
{
    return length > 0 && strncmp(path, folder, length) == 0 && !file_name_is_hidden(path + length);
}

static bool is_allowed(const folder_scope *scope, const char *path)
{
    size_t length = strlen(scope->home);
    if (lies_openly_under(scope->home, length, path) ||
        lies_openly_under(scope->assets, strlen(scope->assets), path))
        return true;
    for (length--; length > 0 && scope->home[length - 1] != '/';)
        length--;
    if (!lies_openly_under(scope->home, length, path))
        return false;
    for (size_t i = 0; i < COUNT_OF(texture_folders); i++)
        if (strncasecmp(path + length, texture_folders[i], strlen(texture_folders[i])) == 0)
            return true;
    return false;
}

/* Appends to `path`, a folder with its slash, the name in it that is most like `wanted`. */
static bool append_likest(char path[PATH_BYTES], const char *wanted, name_likeness least,
                          int64_t *steps_left)
{
    size_t length = strlen(path);
    if (length + NAME_MAX + 2 > PATH_BYTES || strlen(wanted) > NAME_MAX)
        return false;
    text_copy(path + length, NAME_MAX + 1, wanted);
    if (file_exists(path))
        return true;

    path[length] = '\0';
    DIR *folder = (*steps_left -= STEPS_A_FOLDER) > 0 ? opendir(path) : NULL;
    if (!folder)
        return false;
    name_likeness best = NAME_DIFFERS;
    for (const struct dirent *entry;
         (*steps_left -= STEPS_A_NAME) > 0 && (entry = readdir(folder));) {
        name_likeness likeness = file_name_compare(wanted, entry->d_name);
        /* Ties go by name, since the order of a folder differs from disk to disk. */
        if (likeness >= least &&
            (likeness > best || (likeness == best && strcmp(entry->d_name, path + length) < 0))) {
            best = likeness;
            memcpy(path + length, entry->d_name, strlen(entry->d_name) + 1);
        }
    }
    closedir(folder);
    return best != NAME_DIFFERS;
}

typedef struct {
    const folder_scope *scope;
    name_likeness least;
    int64_t *steps_left;
    char *found;
} search;

static bool try_path(const search *hunt, const char *beside, const char *reference)
{
    char wanted[PATH_BYTES], path[PATH_BYTES] = "/";
    if (!file_name_resolve(wanted, beside, reference) || !is_allowed(hunt->scope, wanted))
        return false;
    char *rest = NULL;
    for (char *step = strtok_r(wanted, "/", &rest); step; step = strtok_r(NULL, "/", &rest)) {
        if (!append_likest(path, step, hunt->least, hunt->steps_left))
            return false;
        if (rest && *rest)
            memcpy(path + strlen(path), "/", 2);
    }
    return realpath(path, hunt->found) && is_allowed(hunt->scope, hunt->found) &&
           is_ordinary_file(hunt->found);
}

static bool try_usual_places(const search *hunt, const char *beside, const char *reference)
{
    /* The last two steps cover "Model.fbm/wall.png" at the end of the author's own path. */
    const char *name = file_name_base(reference), *last_two = name - (name > reference);
    while (last_two > reference && last_two[-1] != '/' && last_two[-1] != '\\')
        last_two--;
    const folder_scope *scope = hunt->scope;
    if (try_path(hunt, beside, reference) || try_path(hunt, scope->home, reference) ||
        try_path(hunt, scope->home, last_two) || try_path(hunt, scope->home, name))
        return true;

    char path[PATH_BYTES];
    for (size_t i = 0; i < 2 * COUNT_OF(texture_folders) && *hunt->steps_left > 0; i++) {
        snprintf(path, sizeof path, "%s%s%s", i < COUNT_OF(texture_folders) ? "" : "../",
                 texture_folders[i % COUNT_OF(texture_folders)], name);
        if (try_path(hunt, scope->home, path))
            return true;
    }
    return scope->assets[0] && (try_path(hunt, "/", reference + strspn(reference, "/")) ||
                                try_path(hunt, scope->assets, name));
}

bool folder_find(const folder_scope *scope, const char *beside, const char *reference,
                 int64_t *steps_left, char found[PATH_BYTES])
{
    search by_name = {scope, NAME_OTHER_CASE, steps_left, found};
    search by_stem = {scope, NAME_OTHER_IMAGE, steps_left, found};
    if (*steps_left <= 0)
        return try_path(&by_name, beside, reference);
    return try_usual_places(&by_name, beside, reference) ||
           try_usual_places(&by_stem, beside, reference);
}

uint64_t folder_size(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

bool folder_read(const char *path, size_t size_max, byte_buffer *out, error_info *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return error_set(error, "%s", strerror(errno));
    size_t before = out->size;
    size_t got = fread(bytes_extend(out, size_max), 1, size_max, file);
    bool ok = !ferror(file) || error_set(error, "%s", strerror(errno));
    bytes_truncate(out, before + got);
    fclose(file);
    return ok;
}
