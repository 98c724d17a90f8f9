#include "client/ctl/console.h"

#include "client/dial/dial.h"
#include "common/base/json.h"
#include "common/platform/clock.h"
#include "common/platform/progress.h"
#include "common/platform/stop.h"

enum { UPDATE_MS = 4 };

#define FOLLOWING_NS (20 * SECOND_NS)

bool console_step(session *console, error_info *error)
{
    clock_sleep_ms(UPDATE_MS);
    session_update(console, clock_now_ns());
    const session_status *status = session_get_status(console);
    if (stop_requested())
        return error_set(error, "interrupted");
    return status->state != SESSION_FAILED || error_set(error, "%s", status->error.message);
}

session *console_open(const char *address, const room_secrets *secrets, session_failure *failure,
                      error_info *error)
{
    session_config config = {.address = address,
                             .role = ROLE_CONSOLE,
                             .password = secrets->password,
                             .admin_token = secrets->admin_token};
    session *console = dial_room(&config, DIAL_ANY, clock_now_ns());
    const session_status *status = session_get_status(console);
    while (console_step(console, error))
        if (status->state == SESSION_LIVE)
            return console;
    if (failure)
        *failure = status->failure;
    session_destroy(console);
    return NULL;
}

session *console_open_as(const char *address, const char *config_path, secrets_need need,
                         error_info *error)
{
    room_secrets secrets;
    return secrets_load(address, config_path, need, &secrets, error)
               ? console_open(address, &secrets, NULL, error)
               : NULL;
}

static bool take_answer(session *console, uint32_t request, request_answer *answer)
{
    while (session_next_answer(console, answer))
        if (answer->request == request)
            return true;
    return false;
}

/* The answer to a request that closes the room comes with the failure, so it is looked for first.
 */
bool console_await(session *console, uint32_t request, request_answer *answer, error_info *error)
{
    const session_status *status = session_get_status(console);
    progress_bar bar = progress_start("downloading");
    bool answered = false;
    for (bool connected = true; connected && !answered;) {
        connected = console_step(console, error);
        answered = take_answer(console, request, answer);
        progress_update(&bar, status->bytes_done, status->bytes_total);
    }
    progress_finish(&bar);
    return answered && (answer->ok || error_set(error, "%s", answer->text));
}

bool console_fetch(session *console, const request_message *request, byte_buffer *out,
                   error_info *error)
{
    request_answer answer;
    return console_await(console, session_send_request(console, request), &answer, error) &&
           (session_take_attachment(console, out) || error_set(error, "the room sent no file"));
}

static bool has_every_game(const session *console)
{
    for (uint32_t table = 0; table < session_layout(console)->count; table++)
        if (!session_table_game(console, (uint8_t)table))
            return false;
    return true;
}

bool console_follow_all(session *console, error_info *error)
{
    session_watch_all(console, true);
    for (uint64_t end_ns = clock_now_ns() + FOLLOWING_NS; !has_every_game(console);) {
        if (!console_step(console, error))
            return false;
        if (clock_now_ns() > end_ns)
            return error_set(error, "the room did not send every table's game");
    }
    return true;
}

void console_print_answer(const request_answer *answer, bool json)
{
    if (json) {
        cJSON *line = cJSON_CreateObject();
        cJSON_AddBoolToObject(line, "ok", answer->ok);
        cJSON_AddStringToObject(line, "text", answer->text);
        json_print_line(stdout, line);
    } else {
        puts(answer->text);
    }
}
