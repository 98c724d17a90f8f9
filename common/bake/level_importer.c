#include "common/bake/level_importer.h"

#include "common/base/text.h"
#include "common/platform/file.h"
#include "common/platform/log.h"
#include "common/platform/progress.h"

#include <stdio.h>
#include <uv.h>

enum { CANCEL_POLL_MS = 20, READ_BYTES = 65536 };

typedef struct {
    const level_source_options *options;
    uv_loop_t loop;
    uv_process_t process;
    uv_pipe_t pipe;
    uv_timer_t cancel_timer;
    progress_bar bar;

    byte_buffer heard; /* an unfinished line; after the level line, the level */
    bool level_follows;
    error_info failure;    /* as the importer put it */
    error_info last_words; /* anything else that it printed, in case it dies */
    bool cancelled;
    int64_t exit_status;
    int signal;
    char chunk[READ_BYTES];
} importer;

static const char *after(const char *line, const char *word)
{
    size_t length = strlen(word);
    return strncmp(line, word, length) == 0 ? line + length : NULL;
}

static void hear_line(importer *child, const char *line)
{
    const char *progress = after(line, IMPORTER_SAYS_PROGRESS);
    const char *warning = after(line, IMPORTER_SAYS_WARNING);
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
    } else if (failure) {
        error_format(&child->failure, "%s", failure);
    } else if (strcmp(line, IMPORTER_SAYS_LEVEL) == 0) {
        child->level_follows = true;
    } else if (*line) {
        error_format(&child->last_words, " (%s)", line);
    }
}

static void hear(importer *child, const char *bytes, size_t size)
{
    for (const char *end; !child->level_follows && (end = memchr(bytes, '\n', size));) {
        bytes_append(&child->heard, bytes, (size_t)(end - bytes));
        hear_line(child, child->heard.size ? (const char *)child->heard.data : "");
        bytes_truncate(&child->heard, 0);
        size -= (size_t)(end + 1 - bytes);
        bytes = end + 1;
    }
    bytes_append(&child->heard, bytes, size);
}

static void on_alloc(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    importer *child = handle->loop->data;
    *buffer = uv_buf_init(child->chunk, sizeof child->chunk);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    if (size < 0)
        uv_read_stop(stream);
    else
        hear(stream->loop->data, buffer->base, (size_t)size);
}

static void on_process_exit(uv_process_t *process, int64_t status, int signal)
{
    importer *child = process->loop->data;
    child->exit_status = status;
    child->signal = signal;
    uv_timer_stop(&child->cancel_timer);
}

static void on_cancel_timer(uv_timer_t *timer)
{
    importer *child = timer->loop->data;
    child->cancelled = atomic_load(child->options->cancel);
    if (child->cancelled)
        uv_process_kill(&child->process, SIGKILL);
}

/* Gives the importer `output` as both of its output streams. Returns a libuv status. */
static int spawn(importer *child, const char *path, uv_file output)
{
    char program[PATH_BYTES], fit[FIT_TEXT_BYTES];
    path_program(program, "moonroom-import");
    level_fit_format(&child->options->fit, fit);
    char *arguments[16] = {program, "bake", "--piped"}, *rest = NULL;
    size_t count = 3;
    for (char *flag = strtok_r(fit, " ", &rest); flag; flag = strtok_r(NULL, " ", &rest))
        arguments[count++] = flag;
    if (child->options->no_floor)
        arguments[count++] = "--no-floor";
    byte_buffer name = {0};
    bytes_printf(&name, "%s%s", path[0] == '-' ? "./" : "", path);
    arguments[count] = (char *)name.data;

    uv_stdio_container_t streams[] = {
        {UV_IGNORE}, {UV_INHERIT_FD, {.fd = output}}, {UV_INHERIT_FD, {.fd = output}}};
    int status = uv_spawn(&child->loop, &child->process,
                          &(uv_process_options_t){.exit_cb = on_process_exit,
                                                  .file = program,
                                                  .args = arguments,
                                                  .stdio_count = 3,
                                                  .stdio = streams});
    bytes_free(&name);
    return status;
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    uv_close(handle, NULL);
}

/* Returns a libuv status, once the importer has ended. */
static int run(importer *child, const char *path)
{
    int status = uv_loop_init(&child->loop);
    if (status != 0)
        return status;
    child->loop.data = child;
    uv_timer_init(&child->loop, &child->cancel_timer);
    uv_pipe_init(&child->loop, &child->pipe, 0);

    uv_file ends[2];
    status = uv_pipe(ends, UV_NONBLOCK_PIPE, 0);
    if (status == 0) {
        uv_pipe_open(&child->pipe, ends[0]);
        status = spawn(child, path, ends[1]);
        uv_fs_t request;
        uv_fs_close(&child->loop, &request, ends[1], NULL);
    }
    if (status == 0) {
        uv_read_start((uv_stream_t *)&child->pipe, on_alloc, on_read);
        if (child->options->cancel)
            uv_timer_start(&child->cancel_timer, on_cancel_timer, 0, CANCEL_POLL_MS);
        uv_run(&child->loop, UV_RUN_DEFAULT);
    }
    uv_walk(&child->loop, close_handle, NULL);
    uv_run(&child->loop, UV_RUN_DEFAULT);
    uv_loop_close(&child->loop);
    return status;
}

static bool succeeded(const importer *child, int status, const char *path, error_info *error)
{
    if (status != 0)
        return error_set(error, "%s: cannot start moonroom-import, which reads models: %s", path,
                         uv_strerror(status));
    if (child->cancelled)
        return error_set(error, "%s: the import was cancelled", path);
    if (child->failure.message[0])
        return error_set(error, "%s", child->failure.message);
    if (child->signal != 0)
        return error_set(error, "%s: moonroom-import was stopped by signal %d%s", path,
                         child->signal, child->last_words.message);
    if (child->exit_status != 0 || !child->level_follows)
        return error_set(error, "%s: moonroom-import failed%s", path, child->last_words.message);
    return true;
}

bool level_importer_run(const char *path, const level_source_options *options, byte_buffer *out,
                        error_info *error)
{
    importer child = {.options = options, .bar = progress_start("Baking")};
    int status = run(&child, path);
    progress_finish(&child.bar);
    if (!succeeded(&child, status, path, error)) {
        bytes_free(&child.heard);
        return false;
    }
    *out = child.heard;
    return true;
}
