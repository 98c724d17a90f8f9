/* The answer to a request, on its way to someone who may have gone by the time that it is ready. */
#pragma once

#include "server/room/roster/roster.h"

typedef struct {
    member_ref asker;
    request_answer answer;
} reply;

reply reply_to(const member *asker, uint32_t request_number);
/* Sets the outcome, and returns whether it is ANSWER_DONE. The text is made safe to send. */
bool reply_set(reply *self, answer_code code, const char *format, ...) PRINTF_LIKE(3, 4);
/* The same, in the usual words for a code that is a failure. Both return false. */
bool reply_fail(reply *self, answer_code code);
bool reply_refuse(reply *self, refusal reason);
void reply_send(const reply *self, const roster *people);
