#include "server/import/files/folder.h"

#include "common/base/memory.h"
#include "common/platform/file_handle.h"
#include "server/import/files/file_name.h"

#include <stdio.h>
#include <strings.h>

enum { NAME_BYTES_MAX = 3 * 255 }; /* Windows counts 255 characters, not bytes */

/* What the disk costs, beside comparing a name in memory. */
enum { STEPS_A_NAME = 25, STEPS_A_FOLDER = 1500 };

static const char *const texture_folders[] = {"textures/", "texture/", "tex/", "maps/",
                                              "materials/"};

static bool is_ordinary_file(const char *path)
{
    file_info info;
    return file_stat(path, &info) == 0 && info.kind == FILE_KIND_REGULAR;
}

static bool open_assets(const char *assets, folder_scope *scope, error_info *error)
{
    int status = path_resolve(scope->assets, assets);
    if (status != 0)
        return error_set(error, "--assets %s: %s", assets, system_error_text(status));
    return !*path_name(scope->assets) || path_join(scope->assets, scope->assets, "") ||
           error_set(error, "--assets %s: the path is too long", assets);
}

bool folder_open(const char *path, const char *assets, char model[PATH_BYTES], folder_scope *scope,
                 error_info *error)
{
    file_info info;
    int status = file_stat(path, &info);
    if (status != 0)
        return error_set(error, "%s", system_error_text(status));
    if (info.kind == FILE_KIND_FOLDER)
        return error_set(error, "this is a folder; name the model in it");
    if (info.kind != FILE_KIND_REGULAR || path_resolve(model, path) != 0)
        return error_set(error, "this is not an ordinary file");
    *scope = (folder_scope){0};
    memcpy(scope->home, model, (size_t)(path_name(model) - model));
    return !assets || open_assets(assets, scope, error);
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

typedef struct {
    const char *wanted;
    name_likeness least, best;
    int64_t *steps_left;
    char name[NAME_BYTES_MAX + 1];
} likest_name;

static bool consider_name(void *context, const char *name)
{
    likest_name *likest = context;
    if ((*likest->steps_left -= STEPS_A_NAME) <= 0)
        return false;
    name_likeness likeness = file_name_compare(likest->wanted, name);
    /* Ties go by name, since the order of a folder differs from disk to disk. */
    if (likeness >= likest->least &&
        (likeness > likest->best || (likeness == likest->best && strcmp(name, likest->name) < 0))) {
        likest->best = likeness;
        snprintf(likest->name, sizeof likest->name, "%s", name);
    }
    return true;
}

/* Appends to `path`, a folder with its slash, the name in it that is most like `wanted`. */
static bool append_likest(char path[PATH_BYTES], const char *wanted, name_likeness least,
                          int64_t *steps_left)
{
    size_t length = strlen(path);
    if (length + NAME_BYTES_MAX + 2 > PATH_BYTES || strlen(wanted) > NAME_BYTES_MAX)
        return false;
    memcpy(path + length, wanted, strlen(wanted) + 1);
    if (file_exists(path))
        return true;

    path[length] = '\0';
    likest_name likest = {wanted, least, NAME_DIFFERS, steps_left};
    if ((*steps_left -= STEPS_A_FOLDER) > 0)
        folder_list(path, consider_name, &likest);
    memcpy(path + length, likest.name, strlen(likest.name) + 1);
    return likest.best != NAME_DIFFERS;
}

typedef struct {
    const folder_scope *scope;
    name_likeness least;
    int64_t *steps_left;
    char *found;
} search;

static bool try_path(const search *hunt, const char *beside, const char *reference)
{
    char wanted[PATH_BYTES], path[PATH_BYTES] = "";
    if (!file_name_resolve(wanted, beside, reference) || !is_allowed(hunt->scope, wanted))
        return false;
    size_t root = path_root_length(wanted);
    memcpy(path, wanted, root);
    char *rest = NULL;
    for (char *step = strtok_r(wanted + root, "/", &rest); step;
         step = strtok_r(NULL, "/", &rest)) {
        if (!append_likest(path, step, hunt->least, hunt->steps_left))
            return false;
        if (rest && *rest)
            memcpy(path + strlen(path), "/", 2);
    }
    return path_resolve(hunt->found, path) == 0 && is_allowed(hunt->scope, hunt->found) &&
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
    /* An absolute reference is read from the top of the disk that the assets are on. */
    snprintf(path, sizeof path, "%.*s", (int)path_root_length(scope->assets), scope->assets);
    reference += path_root_length(reference);
    return scope->assets[0] && (try_path(hunt, path, reference + strspn(reference, "/")) ||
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
    file_info info;
    file_stat(path, &info);
    return info.size;
}

bool folder_read(const char *path, size_t size_max, byte_buffer *out, error_info *error)
{
    file_handle file = file_open(path, FILE_OPEN_READ);
    if (file < 0)
        return error_set(error, "%s", system_error_text(file));
    size_t before = out->size;
    int64_t got = file_read_at(file, 0, bytes_extend(out, size_max), size_max);
    bytes_truncate(out, before + (size_t)MAX(got, 0));
    file_close(file);
    return got >= 0 || error_set(error, "%s", system_error_text((int)got));
}
