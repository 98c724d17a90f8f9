#include "common/bake/level_importer.h"

#include "common/base/text.h"
#include "common/platform/file.h"
#include "common/platform/log.h"
#include "common/platform/process.h"
#include "common/platform/progress.h"

#include <stdio.h>

enum { CANCEL_POLL_MS = 20 };

typedef struct {
    const level_source_options *options;
    progress_bar bar;

    byte_buffer received; /* an unfinished line; after the level line, the level */
    bool level_follows;
    error_info failure;      /* as the importer put it */
    error_info other_output; /* anything else that it printed, in case it dies */
    bool cancelled;
    process_exit result;
} importer;

static const char *after(const char *line, const char *word)
{
    size_t length = strlen(word);
    return strncmp(line, word, length) == 0 ? line + length : NULL;
}

static void take_report(const char *hex, fit_report *out)
{
    uint8_t bytes[FIT_REPORT_BYTES_MAX];
    size_t size = strlen(hex) / 2;
    if (!out || size > sizeof bytes || !bytes_from_hex(bytes, size, hex))
        return;
    fit_report report = {0};
    wire w = wire_reader(bytes, size);
    if (fit_report_serialize(&w, &report) && wire_finish(&w))
        *out = report;
}

static void take_line(importer *child, const char *line)
{
    const char *progress = after(line, IMPORTER_SAYS_PROGRESS);
    const char *warning = after(line, IMPORTER_SAYS_WARNING);
    const char *note = after(line, IMPORTER_SAYS_NOTE), *report = after(line, IMPORTER_SAYS_REPORT);
    const char *failure = after(line, IMPORTER_SAYS_ERROR);
    uint64_t percent;
    if (progress && text_to_u64(progress, &percent)) {
        if (child->options->percent_done)
            atomic_store(child->options->percent_done, (unsigned)percent);
        else
            progress_update(&child->bar, percent, 100);
    } else if (warning) {
        progress_finish(&child->bar);
        log_warning("%s", warning);
    } else if (note) {
        progress_finish(&child->bar);
        log_info("%s", note);
    } else if (report) {
        take_report(report, child->options->report);
    } else if (failure) {
        error_format(&child->failure, "%s", failure);
    } else if (strcmp(line, IMPORTER_SAYS_LEVEL) == 0) {
        child->level_follows = true;
    } else if (*line) {
        error_format(&child->other_output, " (%s)", line);
    }
}

static void take_output(importer *child, const char *bytes, size_t size)
{
    for (const char *end; !child->level_follows && (end = memchr(bytes, '\n', size));) {
        bytes_append(&child->received, bytes, (size_t)(end - bytes));
        take_line(child, child->received.size ? (const char *)child->received.data : "");
        bytes_truncate(&child->received, 0);
        size -= (size_t)(end + 1 - bytes);
        bytes = end + 1;
    }
    bytes_append(&child->received, bytes, size);
}

static child_process *start(const char *path, const level_source_options *options,
                            error_info *error)
{
    char program[PATH_BYTES], fit[FIT_TEXT_BYTES];
    path_program(program, "moonroom-import");
    level_fit_format(&options->fit, fit);
    const char *arguments[20] = {program, "bake", "--piped"};
    size_t count = 3;
    char *rest = NULL;
    for (char *flag = strtok_r(fit, " ", &rest); flag; flag = strtok_r(NULL, " ", &rest))
        arguments[count++] = flag;
    if (options->no_floor)
        arguments[count++] = "--no-floor";
    arguments[count++] = "--";
    arguments[count] = path;
    return process_start(&(process_config){.arguments = arguments}, error);
}

static void read_until_it_ends(importer *child, child_process *process)
{
    byte_buffer output = {0};
    for (bool running = true; running; bytes_truncate(&output, 0)) {
        running = process_read(process, &output, CANCEL_POLL_MS);
        if (output.size > 0)
            take_output(child, (const char *)output.data, output.size);
        if (child->options->cancel && atomic_load(child->options->cancel)) {
            child->cancelled = true;
            process_kill(process);
        }
    }
    child->result = process_result(process);
    bytes_free(&output);
}

static bool succeeded(const importer *child, const char *path, error_info *error)
{
    if (child->cancelled)
        return error_set(error, "%s: the import was cancelled", path);
    if (child->failure.message[0])
        return error_set(error, "%s", child->failure.message);
    if (child->result.signal != 0)
        return error_set(error, "%s: moonroom-import was stopped by signal %d%s", path,
                         child->result.signal, child->other_output.message);
    if (child->result.status != 0 || !child->level_follows)
        return error_set(error, "%s: moonroom-import failed%s", path, child->other_output.message);
    return true;
}

bool level_importer_run(const char *path, const level_source_options *options, byte_buffer *out,
                        error_info *error)
{
    child_process *process = start(path, options, error);
    if (!process)
        return error_prefix(error, "%s: cannot start moonroom-import, which reads models", path);
    importer child = {.options = options, .bar = progress_start("Baking")};
    read_until_it_ends(&child, process);
    process_destroy(process);
    progress_finish(&child.bar);
    if (!succeeded(&child, path, error)) {
        bytes_free(&child.received);
        return false;
    }
    *out = child.received;
    return true;
}
