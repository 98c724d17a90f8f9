/* A session with no avatar, driven to the end of each step before returning. */
#pragma once

#include "client/ctl/secrets.h"
#include "client/session/session.h"

/* Returns once admitted. On failure it returns NULL; `failure` is optional. */
session *console_open(const char *address, const room_secrets *secrets, session_failure *failure,
                      error_info *error);
/* The same, with the secrets of the environment or of the config file, whose path may be NULL. */
session *console_open_as(const char *address, const char *config_path, secrets_need need,
                         error_info *error);
/* Sleeps briefly and updates. False if the session has failed or the user has interrupted. */
bool console_step(session *console, error_info *error);

/* Waits for the answer to `request`, with a progress bar if a file travels. False, with the answer
 * as the error, unless the room did as asked. */
bool console_await(session *console, uint32_t request, request_answer *answer, error_info *error);
/* Sends the request, and fills the empty `out` with its answer's attachment. */
bool console_fetch(session *console, const request_message *request, byte_buffer *out,
                   error_info *error);
/* Returns once it has the game of every table. */
bool console_follow_all(session *console, error_info *error);
/* Prints what the room did, as text or as JSON. */
void console_print_answer(const request_answer *answer, bool json);
