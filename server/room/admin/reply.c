#include "server/room/admin/reply.h"

#include "common/base/text.h"

#include <stdarg.h>
#include <stdio.h>

reply reply_to(const member *asker, uint32_t request_number)
{
    return (reply){member_ref_of(asker), {.request = request_number, .code = ANSWER_FAILED}};
}

bool reply_set(reply *self, answer_code code, const char *format, ...)
{
    char text[2 * CHAT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_clean(self->answer.text, sizeof self->answer.text, text, strlen(text));
    self->answer.code = (uint8_t)code;
    self->answer.ok = code == ANSWER_DONE;
    return self->answer.ok;
}

bool reply_fail(reply *self, answer_code code)
{
    static const char *const texts[ANSWER_CODE_COUNT] = {
        [ANSWER_NOT_ADMIN] = "only an administrator may do that: set MOONROOM_ADMIN_TOKEN",
        [ANSWER_TOO_SOON] = "wait a moment before trying again",
        [ANSWER_AMBIGUOUS] = "that fits more than one person: ask the organiser",
        [ANSWER_LIST_FULL] = "the list is full",
        [ANSWER_ROOM_FULL] = "the room is full",
        [ANSWER_ROOM_LOCKED] = "the room is locked",
        [ANSWER_TOO_MANY_GUESTS] = "this device has as many guests as one may have",
        [ANSWER_WRONG_CODE] = "no seat has that code",
        [ANSWER_TOO_MANY_GUESSES] = "too many wrong codes: wait a little",
        [ANSWER_NOT_SHARED] = "the host has not shared the recording",
        [ANSWER_NO_RECORDING] = "this room is not being recorded",
        [ANSWER_TOO_LARGE] = "the recording is too large to send: ask the host for the file",
    };
    assert(texts[code]);
    return reply_set(self, code, "%s", texts[code]);
}

bool reply_refuse(reply *self, refusal reason)
{
    self->answer.refusal = (uint8_t)reason;
    return reply_set(self, ANSWER_REFUSED, "%s", refusal_text(reason));
}

void reply_send(const reply *self, const roster *people)
{
    roster_tell(people, self->asker, &(room_message){TELLS_ANSWER, .answer = self->answer});
}
