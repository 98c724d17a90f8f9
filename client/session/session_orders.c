#include "client/session/session_internal.h"

#include "common/base/text.h"

bool session_chat(session *s, const char *text)
{
    client_message message = {.kind = SAYS_CHAT};
    text_clean(message.chat, sizeof message.chat, text, strlen(text));
    text_trim(message.chat);
    return session_admitted(s) && s->hello.role != ROLE_CONSOLE && session_say(s, &message);
}

static bool send_action(session *s, action_kind kind, float strength)
{
    action_message action = {
        .kind = (uint8_t)kind,
        .strength = (uint16_t)round_to_int(clamp_f(strength, 0, 1) * THROW_STRENGTH_STEPS)};
    return s->phase == PHASE_LIVE && s->hello.role == ROLE_PLAYER &&
           session_say(s, &(client_message){.kind = SAYS_ACTION, .action = action});
}

bool session_act(session *s, action_kind action)
{
    return send_action(s, action, 0.5f);
}

bool session_throw(session *s, float strength)
{
    return send_action(s, ACTION_THROW, strength);
}

static void answer_here(session *s, uint32_t request, bool ok, const char *text)
{
    request_answer answer = {.request = request, .ok = ok};
    text_copy(answer.text, sizeof answer.text, text);
    queue_push(&s->answers, &answer);
}

uint32_t session_request(session *s, request_kind kind, const char *text)
{
    client_message message = {
        .kind = SAYS_REQUEST,
        .request = {.number = ++s->requests_made, .kind = (uint8_t)kind, .table = TABLE_ALL}};
    if (text)
        text_clean(message.request.text, sizeof message.request.text, text, strlen(text));

    if (!session_admitted(s))
        answer_here(s, s->requests_made, false, "not connected to the room");
    else if (s->requests_open.count == s->requests_open.count_max || !session_say(s, &message))
        answer_here(s, s->requests_made, false, "too many requests are waiting for an answer");
    else
        queue_push(&s->requests_open, &(open_request){s->requests_made, kind});
    return s->requests_made;
}

void orders_take_answer(session *s, const request_answer *answer)
{
    for (size_t i = 0; i < s->requests_open.count; i++) {
        const open_request *request = queue_at(&s->requests_open, i);
        if (request->number != answer->request)
            continue;
        if (request->kind == REQUEST_MEMBERS && answer->ok) {
            member_list spare = s->members;
            s->members = s->members_arriving;
            s->members_arriving = spare;
            s->members_arriving.count = 0;
        }
        queue_remove(&s->requests_open, i);
        queue_push(&s->answers, answer);
        return;
    }
}

static void end_upload(session *s, bool ok, const char *text)
{
    if (s->upload_request)
        answer_here(s, s->upload_request, ok, text);
    s->upload_request = 0;
    s->status.upload_building = false;
}

uint32_t session_upload(session *s, byte_buffer *file)
{
    end_upload(s, false, "another upload took its place");
    s->upload_request = ++s->requests_made;
    level_transfer_send_level(s->level_transfer, file);
    if (s->phase == PHASE_FAILED)
        end_upload(s, false, s->status.error.message);
    return s->requests_made;
}

void orders_follow_upload(session *s)
{
    if (!s->upload_request)
        return;
    parcel_status upload = level_transfer_upload(s->level_transfer);
    s->status.bytes_done = upload.bytes_done;
    s->status.bytes_total = upload.bytes_total;
    s->status.upload_building = upload.phase == PARCEL_BUILDING;
    if (upload.phase == PARCEL_DONE || upload.phase == PARCEL_FAILED)
        end_upload(s, upload.phase == PARCEL_DONE, upload.text);
}

void orders_abandon(session *s, const char *why)
{
    open_request request;
    while (queue_pop(&s->requests_open, &request))
        answer_here(s, request.number, false, why);
    s->members_arriving.count = 0;
    if (s->phase == PHASE_FAILED)
        end_upload(s, false, why);
}

bool session_next_answer(session *s, request_answer *answer)
{
    return queue_pop(&s->answers, answer);
}

const member_info *session_members(const session *s, uint32_t *count)
{
    *count = (uint32_t)s->members.count;
    return s->members.items;
}
