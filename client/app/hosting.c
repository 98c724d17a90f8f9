#include "client/app/hosting.h"

#include "common/base/json.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/file.h"
#include "proto/secure/invite.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sodium.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { TOKEN_BYTES = 24, LINE_BYTES = 1024, STOP_WAIT_MS = 10000, STOP_STEP_MS = 10 };

struct hosting {
    pid_t child; /* 0 once it has ended */
    int output;  /* both of its streams */
    char line[LINE_BYTES], last_line[LINE_BYTES];
    size_t line_size;
    char token[2 * TOKEN_BYTES + 1];
    char invite[INVITE_TEXT_BYTES];
};

/* Ours, with the room's two secrets in place of any that we were given. */
static char **child_environment(char *token, char *password)
{
    size_t count = 0, kept = 0;
    while (environ[count])
        count++;
    char **list = memory_zeroed(count + 3, sizeof *list);
    for (size_t i = 0; i < count; i++)
        if (strstr(environ[i], "MOONROOM_ADMIN_TOKEN=") != environ[i] &&
            strstr(environ[i], "MOONROOM_PASSWORD=") != environ[i])
            list[kept++] = environ[i];
    list[kept] = token;
    list[kept + 1] = password;
    return list;
}

/* By hand, because uv_spawn cannot tie the child's life to ours, and a window that is killed must
 * not leave a room open to the network. */
static pid_t spawn(const char *const *arguments, char **environment, int output)
{
    pid_t child = fork();
    if (child != 0)
        return child;
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    environ = environment;
    execvp(arguments[0], (char *const *)arguments);
    static const char missing[] = "moonroom-server could not be run. Is it installed?\n";
    _exit(write(output, missing, sizeof missing - 1) < 0 ? EXIT_USAGE : EXIT_FAILED);
}

static pid_t spawn_room(const hosting *h, const char *bind, uint32_t port, const char *password,
                        int output)
{
    char program[PATH_BYTES], port_text[16];
    path_program(program, "moonroom-server");
    snprintf(port_text, sizeof port_text, "%u", port);
    const char *arguments[] = {
        program, "host", "--json", "--port", port_text, bind[0] ? "--bind" : NULL, bind, NULL};

    byte_buffer token_entry = {0}, password_entry = {0};
    bytes_printf(&token_entry, "MOONROOM_ADMIN_TOKEN=%s", h->token);
    if (password[0])
        bytes_printf(&password_entry, "MOONROOM_PASSWORD=%s", password);
    char **environment = child_environment((char *)token_entry.data, (char *)password_entry.data);
    pid_t child = spawn(arguments, environment, output);
    free(environment);
    bytes_free(&token_entry);
    bytes_free(&password_entry);
    return child;
}

hosting *hosting_start(const char *bind, uint32_t port, const char *password, error_info *error)
{
    int ends[2];
    if (sodium_init() < 0 || pipe2(ends, O_CLOEXEC) != 0) {
        error_format(error, "cannot start a room: %s", strerror(errno));
        return NULL;
    }
    hosting *h = memory_zeroed(1, sizeof *h);
    uint8_t token[TOKEN_BYTES];
    randombytes_buf(token, sizeof token);
    bytes_to_hex(h->token, token, sizeof token);
    h->output = ends[0];
    fcntl(h->output, F_SETFL, O_NONBLOCK);
    h->child = spawn_room(h, bind, port, password, ends[1]);
    if (h->child < 0)
        error_format(error, "cannot start a room: %s", strerror(errno));
    close(ends[1]);
    if (h->child > 0)
        return h;
    close(h->output);
    free(h);
    return NULL;
}

static void take_line(hosting *h)
{
    error_info ignored;
    const char *invite_text;
    json_file *event = h->invite[0] ? NULL : json_parse("room", h->line, h->line_size, &ignored);
    if (event && json_string(event, json_root(event), "invite", &invite_text))
        text_copy(h->invite, sizeof h->invite, invite_text);
    else if (h->line_size > 0 && h->line[0] != '{')
        text_clean(h->last_line, sizeof h->last_line, h->line, h->line_size);
    json_close(event);
    h->line_size = 0;
}

static void drain(hosting *h)
{
    char chunk[4096];
    for (ssize_t size; (size = read(h->output, chunk, sizeof chunk)) > 0;) {
        for (ssize_t i = 0; i < size; i++) {
            if (chunk[i] == '\n')
                take_line(h);
            else if (h->line_size < LINE_BYTES)
                h->line[h->line_size++] = chunk[i];
        }
    }
}

hosting_state hosting_poll(hosting *h, error_info *error)
{
    if (h->child > 0 && waitpid(h->child, NULL, WNOHANG) != 0)
        h->child = 0;
    drain(h);
    if (h->child > 0)
        return h->invite[0] ? HOSTING_READY : HOSTING_STARTING;
    error_format(error, "%s", h->last_line[0] ? h->last_line : "moonroom-server has stopped");
    return HOSTING_ENDED;
}

void hosting_stop(hosting *h)
{
    if (!h)
        return;
    if (h->child > 0)
        kill(h->child, SIGTERM);
    error_info ignored;
    for (int waited_ms = 0; hosting_poll(h, &ignored) != HOSTING_ENDED; waited_ms += STOP_STEP_MS) {
        if (waited_ms == STOP_WAIT_MS)
            kill(h->child, SIGKILL);
        usleep(STOP_STEP_MS * 1000);
    }
    close(h->output);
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
