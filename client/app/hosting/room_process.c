#include "client/app/hosting/room_process.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/clock.h"
#include "common/platform/process.h"

#include <sodium.h>
#include <stdlib.h>

#define STOP_WAIT_NS (10 * SECOND_NS)

enum { LINE_BYTES = 1024, STOP_STEP_MS = 10, ARGUMENTS_MAX = 24 };

struct room_process {
    child_process *child;
    room_launch launch;
    uint64_t kill_ns;   /* 0 until the room has been asked to stop */
    byte_buffer output; /* an unfinished line */
    char last_line[LINE_BYTES];
    room_report report;
};

static void add_option(const char **arguments, const char *name, const char *value)
{
    while (*arguments)
        arguments++;
    arguments[0] = name;
    arguments[1] = value;
}

room_process *room_process_start(const room_launch *launch, error_info *error)
{
    char program[PATH_BYTES], port[16];
    path_program(program, "moonroom-server");
    snprintf(port, sizeof port, "%u", launch->port);
    const char *arguments[ARGUMENTS_MAX] = {program, "host", "--json", "--port", port};
    /* The limit is fixed while a room runs, and the console may yet add tables. */
    add_option(arguments, "--max-players", "1000");
    if (launch->bind[0])
        add_option(arguments, "--bind", launch->bind);
    if (launch->resume[0])
        add_option(arguments, "--resume", launch->resume);
    if (launch->auto_resume)
        add_option(arguments, "--auto-resume", NULL);
    if (launch->open_port)
        add_option(arguments, "--open-port", NULL);
    add_option(arguments, "--lang", launch->spoken == LANGUAGE_CHINESE ? "zh" : "en");

    char token[2 * SECRET_BYTES], password[2 * SECRET_BYTES];
    snprintf(token, sizeof token, "MOONROOM_ADMIN_TOKEN=%s", launch->admin_token);
    snprintf(password, sizeof password, "MOONROOM_PASSWORD%s%s", launch->password[0] ? "=" : "",
             launch->password);
    const char *environment[] = {token, password, NULL};
    /* Stoppable, since a window that is killed must not leave a room open to the network. */
    child_process *child =
        process_start(&(process_config){arguments, environment, .stoppable = true}, error);
    if (!child) {
        error_format_prefix(error,
                            "moonroom-server could not be run. Is it installed? The system says");
        return NULL;
    }
    room_process *p = memory_zeroed(1, sizeof *p);
    p->child = child;
    p->launch = *launch;
    return p;
}

static const char *text_in(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return text ? text : "";
}

static void read_network(const cJSON *line, host_network *network)
{
    static const char *const outcomes[] = {"asking",  "open",   "no_router",
                                           "refused", "shared", NULL};
    int outcome = text_choice(text_in(line, "open_port"), outcomes);
    *network = (host_network){.open_port = outcome >= 0, .port = (port_outcome)MAX(outcome, 0)};
    const cJSON *entry;
    cJSON_ArrayForEach (entry, cJSON_GetObjectItem(line, "addresses")) {
        if (network->adapter_count == HOST_ADAPTERS_MAX)
            break;
        host_adapter *one = &network->adapters[network->adapter_count++];
        text_copy(one->name, sizeof one->name, text_in(entry, "adapter"));
        text_copy(one->link, sizeof one->link, text_in(entry, "web"));
        text_copy(one->invite, sizeof one->invite, text_in(entry, "invite"));
    }
}

/* The invite may name the router, which need not lead back in; and a laptop's address can change.
 */
static void find_own_address(const room_process *p, const cJSON *line, room_report *report)
{
    invite own;
    error_info ignored;
    const char *bound =
        report->network.adapter_count > 0 ? report->network.adapters[0].invite : report->invite;
    if (!invite_parse(bound, &own, &ignored))
        return;
    if (!p->launch.bind[0]) {
        text_copy(own.host, sizeof own.host, "127.0.0.1");
        own.port = (uint16_t)cJSON_GetNumberValue(cJSON_GetObjectItem(line, "port"));
    }
    invite_format(report->own_address, &own);
}

static void read_links(room_process *p, const cJSON *line)
{
    room_report *report = &p->report;
    text_copy(report->invite, sizeof report->invite, text_in(line, "invite"));
    text_copy(report->link, sizeof report->link, text_in(line, "web"));
    read_network(line, &report->network);
    invite page;
    invite_options options = {0};
    error_info ignored;
    text_copy(options.admin_token, sizeof options.admin_token, p->launch.admin_token);
    if (invite_parse(report->link, &page, &ignored))
        invite_format_options(report->console_link, &page, &options);
    if (report->revision++ > 0)
        return;
    find_own_address(p, line, report);
    text_copy(report->recording, sizeof report->recording, text_in(line, "recording"));
}

static void keep_last_words(room_process *p, const char *line, size_t size)
{
    static const char prefix[] = "error: ";
    size_t skipped = strncmp(line, prefix, strlen(prefix)) == 0 ? strlen(prefix) : 0;
    text_clean(p->last_line, sizeof p->last_line, line + skipped, size - skipped);
}

static void take_line(room_process *p, const char *line, size_t size)
{
    cJSON *event = line[0] == '{' ? cJSON_ParseWithLength(line, size) : NULL;
    if (text_in(event, "invite")[0])
        read_links(p, event);
    else if (size > 0 && !event)
        keep_last_words(p, line, size);
    cJSON_Delete(event);
}

/* False once the child has ended. */
static bool read_output(room_process *p, uint32_t wait_ms)
{
    if (p->kill_ns != 0 && clock_now_ns() > p->kill_ns)
        process_kill(p->child);
    bool running = process_read(p->child, &p->output, wait_ms);
    if (p->output.size == 0)
        return running;
    char *line = (char *)p->output.data, *end = line + p->output.size;
    for (char *feed; (feed = memchr(line, '\n', (size_t)(end - line))); line = feed + 1)
        take_line(p, line, (size_t)(feed - line));
    memmove(p->output.data, line, (size_t)(end - line));
    bytes_truncate(&p->output, (size_t)(end - line));
    return running;
}

process_state room_process_poll(room_process *p, error_info *error)
{
    if (read_output(p, 0))
        return PROCESS_RUNNING;
    process_exit result = process_result(p->child);
    if (result.signal != 0 || !p->last_line[0])
        error_format(error, "moonroom-server has stopped (status %d, signal %d)",
                     (int)result.status, result.signal);
    else
        error_format(error, "%s", p->last_line);
    return result.status == 0 && result.signal == 0 ? PROCESS_DONE : PROCESS_FAILED;
}

const room_report *room_process_report(const room_process *p)
{
    return &p->report;
}

void room_process_ask_to_stop(room_process *p)
{
    if (p->kill_ns != 0)
        return;
    process_ask_to_stop(p->child);
    p->kill_ns = clock_now_ns() + STOP_WAIT_NS;
}

void room_process_destroy(room_process *p)
{
    if (!p)
        return;
    room_process_ask_to_stop(p);
    while (read_output(p, STOP_STEP_MS))
        continue;
    process_destroy(p->child);
    bytes_free(&p->output);
    sodium_memzero(p, sizeof *p);
    free(p);
}
