#include "server/import/files/bundle.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/import/files/archive.h"
#include "server/import/files/file_name.h"
#include "server/import/files/folder.h"

#include <stdlib.h>

/* A step is one name compared. After a few seconds' worth, misnamed files are no longer sought. */
enum { SEARCH_STEPS_MAX = 200000000, SEARCHES_MAX = 100000, ARCHIVE_DEPTH_MAX = 3 };

/* Models pack 2 to 20 times, and a file made to swell a thousand times. */
enum { SWELLING_MAX = 200, SWELLING_FREE_BYTES = 128 << 20 };

struct bundle {
    archive *zip; /* NULL for a folder */
    folder_scope scope;
    bundle_file model;
    model_format format;
    size_t bytes_left;
    uint64_t packed_bytes; /* of the archive */
    int64_t search_steps_left;
    uint32_t searches;
};

static bool read_start(bundle *files, const bundle_file *file, size_t size, byte_buffer *out,
                       error_info *error)
{
    if (files->zip ? archive_read(files->zip, file->entry, size, out, error)
                   : folder_read(file->path, size, out, error))
        return true;
    bytes_free(out);
    return false;
}

bool bundle_read(bundle *files, const bundle_file *file, size_t size_max, byte_buffer *out,
                 error_info *error)
{
    uint64_t size = files->zip ? archive_size(files->zip, file->entry) : folder_size(file->path);
    if (size > size_max || size > files->bytes_left)
        return error_set(error, "it %s %llu MiB, which passes the limit of %zu MiB%s",
                         files->zip ? "unpacks to" : "takes", (unsigned long long)(size >> 20),
                         (size > size_max ? size_max : BUNDLE_BYTES_MAX) >> 20,
                         size > size_max ? "" : " for a model and all its files");
    uint64_t total = BUNDLE_BYTES_MAX - files->bytes_left + size;
    if (files->zip && total > SWELLING_FREE_BYTES + SWELLING_MAX * files->packed_bytes)
        return error_set(error,
                         "the archive swells to %llu MiB, past the limit of %d times its size; "
                         "unpack it first if you trust it",
                         (unsigned long long)(total >> 20), SWELLING_MAX);
    files->bytes_left -= size;
    if (!read_start(files, file, size + 1, out, error))
        return false;
    if (out->size <= size)
        return true;
    bytes_free(out);
    return error_set(error, files->zip ? "it unpacks to more than the archive declares"
                                       : "it grew while it was being read");
}

static bool detect_format(bundle *files, error_info *error)
{
    byte_buffer head = {0};
    bool ok = read_start(files, &files->model, FORMAT_HEAD_BYTES, &head, error) &&
              format_detect(files->model.path, &head, &files->format, error);
    bytes_free(&head);
    return ok;
}

/* Points files->model at the best entry that is left, and returns how many models there are. */
static size_t choose_entry(bundle *files, const char *wanted)
{
    size_t models = 0;
    uint64_t best_size = 0;
    files->format = FORMAT_UNKNOWN;
    for (size_t i = 0; i < archive_count(files->zip); i++) {
        const char *path = archive_path(files->zip, i);
        model_format format =
            archive_is_opened(files->zip, i) ? FORMAT_UNKNOWN : format_from_name(path);
        if (format > FORMAT_ZIP && wanted && strcmp(wanted, path) != 0 &&
            file_name_compare(wanted, path_name(path)) < NAME_OTHER_CASE)
            continue;
        models += format > FORMAT_ZIP;
        uint64_t size = archive_size(files->zip, i);
        if (format > files->format || (format == files->format && size > best_size)) {
            files->format = format;
            best_size = size;
            files->model.entry = i;
            text_copy(files->model.path, PATH_BYTES, path);
        }
    }
    return models;
}

static bool open_inner_archive(bundle *files, error_info *error)
{
    byte_buffer bytes = {0};
    return (bundle_read(files, &files->model, BUNDLE_BYTES_MAX, &bytes, error) &&
            archive_open_inner(files->zip, files->model.entry, &bytes, error)) ||
           error_prefix(error, "%s", files->model.path);
}

static bool refuse_for_no_model(const archive *zip, error_info *error)
{
    static const char lack[] = "the archive holds no .glb, .gltf, .obj, .fbx or .mrl file";
    for (size_t i = 0; i < archive_count(zip); i++) {
        const char *path = archive_path(zip, i), *advice = format_advice(path);
        if (advice)
            return error_set(error, "%s, but it has %.200s%s", lack, path, advice);
    }
    return error_set(error, "%s", lack);
}

static bool open_archive(bundle *files, const char *wanted, warning_list *warnings,
                         error_info *error)
{
    files->packed_bytes = folder_size(files->model.path);
    files->zip = archive_open(files->model.path, error);
    if (!files->zip)
        return false;
    size_t models = choose_entry(files, wanted);
    for (int opened = 0; files->format == FORMAT_ZIP && opened < ARCHIVE_DEPTH_MAX; opened++) {
        if (!open_inner_archive(files, error))
            return false;
        models = choose_entry(files, wanted);
    }
    if (models == 0 && wanted)
        return error_set(error, "the archive holds no model called \"%s\"", wanted);
    if (models == 0)
        return refuse_for_no_model(files->zip, error);
    if (models > 1)
        warning_add(warnings, "the archive holds %zu models, and this is %s; --entry picks another",
                    models, files->model.path);

    if (!detect_format(files, error))
        return error_prefix(error, "%s", files->model.path);
    return files->format != FORMAT_ZIP ||
           error_set(error, "%s: this is an archive, not a model", files->model.path);
}

bundle *bundle_open(const char *path, bundle_options options, warning_list *warnings,
                    error_info *error)
{
    bundle *files = memory_zeroed(1, sizeof *files);
    files->bytes_left = BUNDLE_BYTES_MAX;
    files->search_steps_left = SEARCH_STEPS_MAX;
    if (folder_open(path, options.assets, files->model.path, &files->scope, error) &&
        detect_format(files, error) &&
        (files->format != FORMAT_ZIP || open_archive(files, options.entry, warnings, error)))
        return files;
    bundle_close(files);
    return NULL;
}

void bundle_close(bundle *files)
{
    if (files)
        archive_close(files->zip);
    free(files);
}

const bundle_file *bundle_model(const bundle *files)
{
    return &files->model;
}

model_format bundle_model_format(const bundle *files)
{
    return files->format;
}

bool bundle_is_archive(const bundle *files)
{
    return files->zip != NULL;
}

static bool find_as_spelled(bundle *files, const bundle_file *beside, const char *reference,
                            bundle_file *found)
{
    if (!files->zip)
        return folder_find(&files->scope, beside->path, reference, &files->search_steps_left,
                           found->path);
    if (!archive_find(files->zip, beside->path, reference, &files->search_steps_left,
                      &found->entry))
        return false;
    text_copy(found->path, PATH_BYTES, archive_path(files->zip, found->entry));
    return true;
}

bool bundle_find(bundle *files, const bundle_file *beside, const char *reference,
                 bundle_file *found, error_info *error)
{
    const char *scheme_end = strstr(reference, "://");
    bool remote = scheme_end && scheme_end - reference > 1 && strncmp(reference, "file:", 5) != 0;
    if (files->searches == SEARCHES_MAX)
        return error_set(error, "the model names more than %d files", SEARCHES_MAX);
    files->searches++;
    if (find_as_spelled(files, beside, reference, found))
        return true;
    char recoded[PATH_BYTES];
    for (uint32_t i = 0; i < FILE_NAME_RECODINGS && files->search_steps_left > 0; i++)
        if (file_name_recode(recoded, reference, i) &&
            find_as_spelled(files, beside, recoded, found))
            return true;

    if (remote)
        return error_set(error, "nothing is fetched from the network; put it beside the model");
    if (files->zip)
        return error_set(error, "it is not in the archive");
    if (!file_name_resolve(recoded, "", reference))
        return error_set(error, "it is not in the model's folder, and a model may not read outside "
                                "it; copy it there, or name its folder with --assets");
    return error_set(error, "it is not in the model's folder");
}
