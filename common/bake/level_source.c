#include "common/bake/level_source.h"

#include "common/bake/level_importer.h"
#include "common/platform/file_handle.h"

#include <stdio.h>
#include <uv.h>

/* Contents decide, not the name. */
static bool sniff(const char *path, bool *baked, error_info *error)
{
    file_handle file = file_open(path, FILE_OPEN_READ);
    if (file < 0)
        return error_set(error, "%s: %s", path, uv_strerror(file));
    uint8_t start[LEVEL_MAGIC_BYTES];
    int64_t size = file_read_at(file, 0, start, sizeof start);
    file_close(file);
    *baked = size > 0 && level_file_recognised(start, (size_t)size);
    return size != 0 || error_set(error, "%s: the file is empty", path);
}

bool level_source_bake_with(const char *path, const level_source_options *options, byte_buffer *out,
                            error_info *error)
{
    bool baked;
    if (!sniff(path, &baked, error))
        return false;
    bool as_it_is = baked && level_fit_changes_nothing(&options->fit);
    if (options->report)
        *options->report = (fit_report){.applied = {.scale = 1, .up = UP_Y, .has_origin = true},
                                        .confident = true};
    if (as_it_is ? !file_read(path, LEVEL_BYTES_MAX, out, error)
                 : !level_importer_run(path, options, out, error))
        return false;
    if (level_file_intact(out->data, out->size, error))
        return true;
    bytes_free(out);
    return error_prefix(error, "%s", path);
}

loaded_level *level_source_load_with(const char *path, const level_source_options *options,
                                     level_use use, error_info *error)
{
    byte_buffer file = {0};
    if (!level_source_bake_with(path, options, &file, error))
        return NULL;
    loaded_level *loaded = loaded_level_create(&file, use, error);
    if (!loaded)
        error_format_prefix(error, "%s", path);
    return loaded;
}

bool level_source_bake(const char *path, double scale, byte_buffer *out, error_info *error)
{
    return level_source_bake_with(path, &(level_source_options){.fit.scale = scale}, out, error);
}

loaded_level *level_source_load(const char *path, double scale, level_use use, error_info *error)
{
    return level_source_load_with(path, &(level_source_options){.fit.scale = scale}, use, error);
}
