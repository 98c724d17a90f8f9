/* Requests that wait for the room's answer, and answers that wait for their attachment or to be
 * taken. Every request gets one answer, if need be from here. */
#pragma once

#include "client/session/connection.h"
#include "client/session/transfer/downloader.h"

typedef struct request_queue request_queue;

/* The user's answers and those for the session's own copy of the results are taken apart. */
typedef enum { ASKED_BY_USER, ASKED_FOR_RESULTS, ASKER_COUNT } asker;

request_queue *request_queue_create(connection *room, downloader *files); /* borrows both */
void request_queue_destroy(request_queue *self);

uint32_t request_queue_send(request_queue *self, const request_message *request, asker by);
/* For a request that does not go by the control channel. */
uint32_t request_queue_next_number(request_queue *self);
void request_queue_answer_here(request_queue *self, uint32_t number, bool ok, const char *text);

/* Ignores a message that is not an answer or part of one. False if the room sent too much. */
bool request_queue_take(request_queue *self, const room_message *message);
void request_queue_step(request_queue *self);
void request_queue_abandon(request_queue *self, const char *why); /* the connection has ended */

/* Fills the empty `attachment` if the answer has one. */
bool request_queue_next_answer(request_queue *self, asker by, request_answer *answer,
                               byte_buffer *attachment);
const member_info *request_queue_members(const request_queue *self, uint32_t *count);
