#include "client/app/hosting.h"

#include "common/base/json.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/clock.h"
#include "common/platform/file.h"
#include "common/platform/process.h"
#include "proto/secure/invite.h"

#include <sodium.h>
#include <stdlib.h>

#define STOP_WAIT_NS (10 * SECOND_NS)

enum { TOKEN_BYTES = 24, LINE_BYTES = 1024, STOP_STEP_MS = 10 };

struct hosting {
    child_process *child;
    uint64_t kill_ns;   /* 0 until the room has been asked to stop */
    byte_buffer output; /* an unfinished line */
    char last_line[LINE_BYTES];
    char token[2 * TOKEN_BYTES + 1];
    char invite[INVITE_TEXT_BYTES];
};

hosting *hosting_start(const char *bind, uint32_t port, const char *password, error_info *error)
{
    if (sodium_init() < 0) {
        error_format(error, "cannot start libsodium");
        return NULL;
    }
    hosting *h = memory_zeroed(1, sizeof *h);
    uint8_t token[TOKEN_BYTES];
    randombytes_buf(token, sizeof token);
    bytes_to_hex(h->token, token, sizeof token);

    char program[PATH_BYTES], port_text[16];
    path_program(program, "moonroom-server");
    snprintf(port_text, sizeof port_text, "%u", port);
    const char *arguments[] = {
        program, "host", "--json", "--port", port_text, bind[0] ? "--bind" : NULL, bind, NULL};
    byte_buffer token_entry = {0}, password_entry = {0};
    bytes_printf(&token_entry, "MOONROOM_ADMIN_TOKEN=%s", h->token);
    bytes_printf(&password_entry, "MOONROOM_PASSWORD%s%s", password[0] ? "=" : "", password);
    const char *environment[] = {(char *)token_entry.data, (char *)password_entry.data, NULL};
    /* Stoppable, since a window that is killed must not leave a room open to the network. */
    h->child = process_start(&(process_config){arguments, environment, .stoppable = true}, error);
    bytes_free(&token_entry);
    bytes_free(&password_entry);
    if (h->child)
        return h;
    error_format_prefix(error,
                        "moonroom-server could not be run. Is it installed? The system says");
    free(h);
    return NULL;
}

static void take_line(hosting *h, const char *line, size_t size)
{
    error_info ignored;
    const char *invite_text;
    json_file *event = h->invite[0] ? NULL : json_parse("room", line, size, &ignored);
    if (event && json_string(event, json_root(event), "invite", &invite_text))
        text_copy(h->invite, sizeof h->invite, invite_text);
    else if (size > 0 && line[0] != '{')
        text_clean(h->last_line, sizeof h->last_line, line, size);
    json_close(event);
}

/* False once the child has ended. */
static bool read_output(hosting *h, uint32_t wait_ms)
{
    if (h->kill_ns != 0 && clock_now_ns() > h->kill_ns)
        process_kill(h->child);
    bool running = process_read(h->child, &h->output, wait_ms);
    if (h->output.size == 0)
        return running;
    char *line = (char *)h->output.data, *end = line + h->output.size;
    for (char *feed; (feed = memchr(line, '\n', (size_t)(end - line))); line = feed + 1)
        take_line(h, line, (size_t)(feed - line));
    memmove(h->output.data, line, (size_t)(end - line));
    bytes_truncate(&h->output, (size_t)(end - line));
    return running;
}

hosting_state hosting_poll(hosting *h, error_info *error)
{
    if (read_output(h, 0))
        return h->invite[0] ? HOSTING_READY : HOSTING_STARTING;
    error_format(error, "%s", h->last_line[0] ? h->last_line : "moonroom-server has stopped");
    return HOSTING_ENDED;
}

void hosting_ask_to_stop(hosting *h)
{
    process_ask_to_stop(h->child);
    if (h->kill_ns == 0)
        h->kill_ns = clock_now_ns() + STOP_WAIT_NS;
}

void hosting_stop(hosting *h)
{
    if (!h)
        return;
    hosting_ask_to_stop(h);
    while (read_output(h, STOP_STEP_MS))
        continue;
    process_destroy(h->child);
    bytes_free(&h->output);
    sodium_memzero(h, sizeof *h);
    free(h);
}

const char *hosting_invite(const hosting *h)
{
    return h->invite;
}

const char *hosting_admin_token(const hosting *h)
{
    return h->token;
}
