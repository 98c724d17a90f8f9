#include "client/ctl/console.h"

#include "common/base/json.h"
#include "common/platform/progress.h"
#include "common/platform/stop.h"

#include <uv.h>

enum { UPDATE_MS = 4 };

static void update(session *console)
{
    uv_sleep(UPDATE_MS);
    session_update(console, uv_hrtime());
}

session *console_open(const char *address, const room_secrets *secrets, session_failure *failure,
                      error_info *error)
{
    session_config config = {
        .address = address,
        .role = ROLE_CONSOLE,
        .password = secrets->password[0] ? secrets->password : NULL,
        .admin_token = secrets->admin_token[0] ? secrets->admin_token : NULL,
    };
    session *console = session_create(&config, uv_hrtime());
    const session_status *status = session_get_status(console);
    while (status->state != SESSION_LIVE && status->state != SESSION_FAILED && !stop_requested())
        update(console);
    if (status->state == SESSION_LIVE)
        return console;

    error_format(error, "%s", stop_requested() ? "interrupted" : status->error.message);
    if (failure)
        *failure = status->failure;
    session_destroy(console);
    return NULL;
}

bool console_await(session *console, uint32_t request, request_answer *answer, error_info *error)
{
    const session_status *status = session_get_status(console);
    progress_bar bar = progress_start("uploading");
    bool answered = false;
    while (!answered && !stop_requested()) {
        update(console);
        if (status->upload_building)
            bar.label = "the room is checking the level";
        progress_update(&bar, status->bytes_done, status->bytes_total);
        while (!answered && session_next_answer(console, answer))
            answered = answer->request == request;
    }
    progress_finish(&bar);
    if (!answered)
        return error_set(error, "interrupted");
    return answer->ok || error_set(error, "%s", answer->text);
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
