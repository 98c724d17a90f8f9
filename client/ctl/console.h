/* A session with no avatar, driven to the end of each step before returning. */
#pragma once

#include "client/ctl/secrets.h"
#include "client/session/session.h"

/* Returns once admitted. On failure it returns NULL; `failure` is optional. */
session *console_open(const char *address, const room_secrets *secrets, session_failure *failure,
                      error_info *error);
/* Waits for the answer to `request`, with a progress bar if it is an upload. False, with the
 * answer as the error, unless the room did as asked. */
bool console_await(session *console, uint32_t request, request_answer *answer, error_info *error);
/* Prints what the room did, as text or as JSON. */
void console_print_answer(const request_answer *answer, bool json);
