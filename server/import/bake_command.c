#include "common/bake/level_importer.h"
#include "common/platform/log.h"
#include "common/platform/progress.h"
#include "server/import/commands.h"

#include <stdio.h>

static bool bake(const char *path, const import_options *options, import_result *result,
                 byte_buffer *baked, error_info *error)
{
    return import_model(path, options, result, error) &&
           (level_write(&result->level, baked, error) || error_prefix(error, "%s", path));
}

static void say_progress(void *unused, uint32_t percent)
{
    (void)unused;
    printf(IMPORTER_SAYS_PROGRESS "%u\n", percent);
    fflush(stdout);
}

static void say_report(const char *path, import_result *result)
{
    if (result->fit_chosen) {
        error_info note = describe_fit(&result->report);
        error_format_prefix(&note, "%s", path);
        printf(IMPORTER_SAYS_NOTE "%s\n", note.message);
    }
    uint8_t bytes[FIT_REPORT_BYTES_MAX];
    char text[2 * sizeof bytes + 1];
    wire w = wire_writer(bytes, sizeof bytes);
    if (fit_report_serialize(&w, &result->report)) {
        bytes_to_hex(text, bytes, wire_size(&w));
        printf(IMPORTER_SAYS_REPORT "%s\n", text);
    }
}

/* For another of our programs: level_importer.h has the other end. */
static int bake_piped(const char *path, import_options options)
{
    import_result result;
    byte_buffer baked = {0};
    error_info error;
    options.progress.report = say_progress;
    bool ok = bake(path, &options, &result, &baked, &error);
    level_free(&result.level);
    if (ok) {
        say_report(path, &result);
        for (uint32_t i = 0; i < result.warnings.count; i++) {
            error_format_prefix(&result.warnings.items[i], "%s", path);
            printf(IMPORTER_SAYS_WARNING "%s\n", result.warnings.items[i].message);
        }
        puts(IMPORTER_SAYS_LEVEL);
        ok = fwrite(baked.data, 1, baked.size, stdout) == baked.size;
    } else {
        printf(IMPORTER_SAYS_ERROR "%s\n", error.message);
    }
    bytes_free(&baked);
    return fflush(stdout) == 0 && ok ? EXIT_DONE : EXIT_FAILED;
}

/* A slip such as `-o house.glb` must not cost anyone their model. */
static bool spares_models(const char *output, error_info *error)
{
    model_format format = format_from_name(output);
    return format == FORMAT_UNKNOWN || format == FORMAT_LEVEL || !file_exists(output) ||
           error_set(error, "%s: a baked level would replace this model; name a .mrl", output);
}

static int bake_to_file(const char *path, const char *output, import_options options)
{
    import_result result = {0};
    byte_buffer baked = {0};
    error_info error;
    progress_bar bar = progress_start("Baking");
    options.progress = (progress_listener){show_progress, &bar};
    bool ok = spares_models(output, &error) && bake(path, &options, &result, &baked, &error) &&
              file_write(output, baked.data, baked.size, FILE_SHARED, &error);
    progress_finish(&bar);
    if (ok) {
        if (result.fit_chosen)
            log_info("%s: %s", path, describe_fit(&result.report).message);
        for (uint32_t i = 0; i < result.warnings.count; i++)
            log_warning("%s: %s", path, result.warnings.items[i].message);
        log_info("%s: %u triangles, %u spawns, %u textures, %zu bytes", output,
                 level_triangles(&result.level), result.level.spawn_count,
                 result.level.texture_count, baked.size);
    }
    level_free(&result.level);
    bytes_free(&baked);
    return ok ? EXIT_DONE : error_report(&error);
}

int bake_command(int argc, char **argv)
{
    import_options options = {0};
    fit_flags flags = {0};
    const char *output = NULL;
    bool piped = false;
    const command_line line = {
        .program = "moonroom-import bake",
        .arguments = "FILE -o OUT.mrl",
        .summary = "Bakes a glTF, GLB, OBJ or FBX model, or a zip that holds one, into a level.",
        .examples = "moonroom-import bake temple.glb -o temple.mrl\n"
                    "moonroom-import bake download.zip -o town.mrl --scale auto",
        .options =
            (const option[]){{"-o", "OUT.mrl", "where to write the level", .text = &output},
                             MODEL_OPTIONS(options, flags),
                             {"--no-floor", NULL, "look for no spawns, as for a bowl or a die",
                              .flag = &options.no_floor},
                             {"--piped", NULL, "answer another Moonroom program, in place of -o",
                              .flag = &piped},
                             {0}},
        .arguments_min = 1,
        .arguments_max = 1};
    parsed_arguments parsed;
    if (!options_parse(&line, argc, argv, &parsed))
        return parsed.exit_status;
    if (!output && !piped)
        return options_usage_error(line.program, "say where the level goes, with -o OUT.mrl");
    error_info error;
    if (!fit_flags_apply(&flags, &options.fit, &error))
        return options_usage_error(line.program, "%s", error.message);
    return piped ? bake_piped(parsed.arguments[0], options)
                 : bake_to_file(parsed.arguments[0], output, options);
}
