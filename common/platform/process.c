#include "common/platform/process.h"

#include "common/base/memory.h"
#include "common/platform/file_handle.h"
#include "common/platform/os.h"

#include <assert.h>
#include <stdlib.h>

enum { CHUNK_BYTES = 1 << 16, READ_END = 0, WRITE_END = 1 };

struct child_process {
    uv_loop_t loop;
    uv_process_t process;
    uv_pipe_t pipe;
    uv_timer_t timer;
    file_handle input; /* closing it asks a stoppable child to stop */
    bool running, printing;
    process_exit result;
    byte_buffer *output; /* during process_read */
    char chunk[CHUNK_BYTES];
};

static void on_alloc(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    child_process *child = handle->loop->data;
    *buffer = uv_buf_init(child->chunk, sizeof child->chunk);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    child_process *child = stream->loop->data;
    if (size < 0) {
        child->printing = false;
        uv_read_stop(stream);
    } else if (child->output) {
        bytes_append(child->output, buffer->base, (size_t)size);
    }
}

static void on_process_exit(uv_process_t *process, int64_t status, int signal)
{
    child_process *child = process->loop->data;
    child->result = (process_exit){status, signal};
    child->running = false;
}

static bool is_changed(const char *name, const char *const *changes)
{
    size_t length = strlen(name);
    for (; changes && *changes; changes++)
        if (strcspn(*changes, "=") == length && memcmp(*changes, name, length) == 0)
            return true;
    return false;
}

/* Returns a NULL-terminated list, whose strings are in `text`. */
static char **make_environment(const process_config *config, byte_buffer *text)
{
    uv_env_item_t *ours = NULL;
    int our_count = 0;
    uv_os_environ(&ours, &our_count);
    for (int i = 0; i < our_count; i++)
        if (!is_changed(ours[i].name, config->environment) &&
            strcmp(ours[i].name, STOP_WITH_PARENT_VARIABLE) != 0)
            bytes_printf(text, "%s=%s%c", ours[i].name, ours[i].value, '\0');
    uv_os_free_environ(ours, our_count);
    for (const char *const *change = config->environment; change && *change; change++)
        if (strchr(*change, '='))
            bytes_append(text, *change, strlen(*change) + 1);
    if (config->stoppable)
        bytes_printf(text, "%s=1%c", STOP_WITH_PARENT_VARIABLE, '\0');

    size_t count = 0;
    for (size_t at = 0; at < text->size; at++)
        count += text->data[at] == '\0';
    char **list = memory_zeroed(count + 1, sizeof *list);
    for (size_t i = 0, at = 0; i < count; at += strlen(list[i++]) + 1)
        list[i] = (char *)text->data + at;
    return list;
}

static int spawn(child_process *child, const process_config *config, uv_file input, uv_file output)
{
    uv_stdio_container_t streams[] = {{input < 0 ? UV_IGNORE : UV_INHERIT_FD, {.fd = input}},
                                      {UV_INHERIT_FD, {.fd = output}},
                                      {UV_INHERIT_FD, {.fd = output}}};
    byte_buffer text = {0};
    uv_process_options_t options = {
        .exit_cb = on_process_exit,
        .file = config->arguments[0],
        .args = (char **)config->arguments,
        .env = make_environment(config, &text),
        .flags =
            UV_PROCESS_WINDOWS_HIDE_CONSOLE | (config->stoppable ? os_stoppable_process_flags : 0),
        .stdio_count = COUNT_OF(streams),
        .stdio = streams,
    };
    int status = uv_spawn(&child->loop, &child->process, &options);
    free(options.env);
    bytes_free(&text);
    return status;
}

static int spawn_with_pipes(child_process *child, const process_config *config)
{
    uv_file input[2] = {-1, -1}, output[2] = {-1, -1};
    int status = uv_pipe(output, UV_NONBLOCK_PIPE, 0);
    if (status == 0)
        status = uv_pipe_open(&child->pipe, output[READ_END]);
    if (status == 0 && config->stoppable)
        status = uv_pipe(input, 0, 0);
    if (status == 0)
        status = spawn(child, config, input[READ_END], output[WRITE_END]);
    child->input = input[WRITE_END];
    file_close(input[READ_END]);
    file_close(output[WRITE_END]);
    return status;
}

child_process *process_start(const process_config *config, error_info *error)
{
    child_process *child = memory_zeroed(1, sizeof *child);
    int status = uv_loop_init(&child->loop);
    if (status != 0) {
        error_format(error, "%s", system_error_text(status));
        free(child);
        return NULL;
    }
    child->loop.data = child;
    uv_timer_init(&child->loop, &child->timer);
    uv_pipe_init(&child->loop, &child->pipe, 0);
    status = spawn_with_pipes(child, config);
    if (status != 0) {
        error_format(error, "%s", system_error_text(status));
        process_destroy(child);
        return NULL;
    }
    child->running = true;
    child->printing = uv_read_start((uv_stream_t *)&child->pipe, on_alloc, on_read) == 0;
    return child;
}

/* The timer may fall due before the loop begins to wait, and then the loop must not wait. */
static void on_timer(uv_timer_t *timer)
{
    uv_stop(timer->loop);
}

bool process_read(child_process *child, byte_buffer *output, uint32_t wait_ms)
{
    if (!child->running && !child->printing)
        return false;
    child->output = output;
    uv_update_time(&child->loop);
    uv_timer_start(&child->timer, on_timer, wait_ms, 0);
    uv_run(&child->loop, UV_RUN_ONCE);
    uv_timer_stop(&child->timer);
    child->output = NULL;
    return child->running || child->printing;
}

process_exit process_result(const child_process *child)
{
    assert(!child->running);
    return child->result;
}

void process_ask_to_stop(child_process *child)
{
    file_close(child->input);
    child->input = -1;
}

void process_kill(child_process *child)
{
    if (child->running)
        uv_process_kill(&child->process, SIGKILL);
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    uv_close(handle, NULL);
}

void process_destroy(child_process *child)
{
    if (!child)
        return;
    process_kill(child);
    while (child->running)
        uv_run(&child->loop, UV_RUN_ONCE);
    file_close(child->input);
    uv_walk(&child->loop, close_handle, NULL);
    uv_run(&child->loop, UV_RUN_DEFAULT);
    uv_loop_close(&child->loop);
    free(child);
}
