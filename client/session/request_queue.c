#include "client/session/request_queue.h"

#include "client/session/queue.h"
#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdlib.h>

enum { REQUESTS_MAX = 256, MEMBERS_MAX = 16384 };

typedef struct {
    uint32_t number;
    request_kind kind;
    asker by;
} open_request;

typedef struct {
    asker by;
    request_answer answer;
    byte_buffer attachment;
} reply;

typedef struct {
    member_info *items;
    size_t count, capacity;
} member_list;

struct request_queue {
    connection *room;
    downloader *files;
    uint32_t last_number;
    queue open;
    queue fetching; /* of replies; the oldest one's attachment is being downloaded */
    queue replies[ASKER_COUNT];
    member_list members, members_arriving;
};

request_queue *request_queue_create(connection *room, downloader *files)
{
    request_queue *self = memory_zeroed(1, sizeof *self);
    self->room = room;
    self->files = files;
    self->open = (queue){sizeof(open_request), REQUESTS_MAX};
    self->fetching = (queue){sizeof(reply), REQUESTS_MAX};
    for (asker by = 0; by < ASKER_COUNT; by++)
        self->replies[by] = self->fetching;
    return self;
}

static void drop_oldest(queue *replies)
{
    reply oldest;
    queue_pop(replies, &oldest);
    bytes_free(&oldest.attachment);
}

void request_queue_destroy(request_queue *self)
{
    for (asker by = 0; by < ASKER_COUNT; by++) {
        while (self->replies[by].count > 0)
            drop_oldest(&self->replies[by]);
        queue_free(&self->replies[by]);
    }
    queue_free(&self->open);
    queue_free(&self->fetching);
    free(self->members.items);
    free(self->members_arriving.items);
    free(self);
}

static void deliver(request_queue *self, const reply *done)
{
    queue *replies = &self->replies[done->by];
    if (replies->count == replies->count_max)
        drop_oldest(replies);
    queue_push(replies, done);
}

static void deliver_text(request_queue *self, asker by, uint32_t number, bool ok, const char *text)
{
    reply made = {by, {.request = number, .ok = ok, .code = ok ? ANSWER_DONE : ANSWER_FAILED}};
    text_copy(made.answer.text, sizeof made.answer.text, text);
    deliver(self, &made);
}

uint32_t request_queue_next_number(request_queue *self)
{
    return ++self->last_number;
}

void request_queue_answer_here(request_queue *self, uint32_t number, bool ok, const char *text)
{
    deliver_text(self, ASKED_BY_USER, number, ok, text);
}

uint32_t request_queue_send(request_queue *self, const request_message *request, asker by)
{
    client_message message = {.kind = SAYS_REQUEST, .request = *request};
    uint32_t number = message.request.number = request_queue_next_number(self);
    const char *problem = NULL;
    if (connection_get_phase(self->room) != CONNECTION_ADMITTED)
        problem = "not connected to the room";
    else if (self->open.count + self->fetching.count == REQUESTS_MAX)
        problem = "too many requests are waiting for an answer";
    else if (!connection_say(self->room, &message))
        problem = connection_protocol(self->room) < PROTOCOL_VERSION
                      ? "this room's server is too old to do that: update it"
                      : "a value is out of range, or a text holds a control code";
    if (problem)
        deliver_text(self, by, number, false, problem);
    else
        queue_push(&self->open, &(open_request){number, request->kind, by});
    return number;
}

static void take_answer(request_queue *self, const request_answer *answer)
{
    for (size_t i = 0; i < self->open.count; i++) {
        open_request request = *(const open_request *)queue_at(&self->open, i);
        if (request.number != answer->request)
            continue;
        queue_remove(&self->open, i);
        if (request.kind == REQUEST_MEMBERS && answer->ok) {
            member_list spare = self->members;
            self->members = self->members_arriving;
            self->members_arriving = spare;
            self->members_arriving.count = 0;
        }
        if (answer->attachment_size > 0)
            queue_push(&self->fetching, &(reply){request.by, *answer});
        else
            deliver(self, &(reply){request.by, *answer});
        return;
    }
}

static bool take_member(member_list *list, const member_info *member)
{
    if (list->count == MEMBERS_MAX)
        return false;
    list->items = memory_reserve(list->items, &list->capacity, list->count + 1, sizeof *member);
    list->items[list->count++] = *member;
    return true;
}

bool request_queue_take(request_queue *self, const room_message *message)
{
    if (message->kind == TELLS_ANSWER)
        take_answer(self, &message->answer);
    return message->kind != TELLS_MEMBER || take_member(&self->members_arriving, &message->member);
}

void request_queue_step(request_queue *self)
{
    transfer_status download = downloader_attachment_status(self->files);
    reply done;
    if (download.phase >= PROGRESS_DONE && queue_pop(&self->fetching, &done)) {
        downloader_take_attachment(self->files, &done.attachment);
        if (download.phase == PROGRESS_DONE)
            deliver(self, &done);
        else
            deliver_text(self, done.by, done.answer.request, false, download.text);
    }
    if (download.phase != PROGRESS_MOVING && self->fetching.count > 0) {
        const reply *next = queue_at(&self->fetching, 0);
        downloader_want_attachment(self->files, &next->answer.attachment);
    }
}

void request_queue_abandon(request_queue *self, const char *why)
{
    reply waiting;
    while (queue_pop(&self->fetching, &waiting))
        deliver_text(self, waiting.by, waiting.answer.request, false, why);
    byte_buffer unwanted = {0};
    downloader_take_attachment(self->files, &unwanted);
    bytes_free(&unwanted);

    open_request request;
    while (queue_pop(&self->open, &request))
        deliver_text(self, request.by, request.number, false, why);
    self->members_arriving.count = 0;
}

bool request_queue_next_answer(request_queue *self, asker by, request_answer *answer,
                               byte_buffer *attachment)
{
    reply next;
    if (!queue_pop(&self->replies[by], &next))
        return false;
    *answer = next.answer;
    *attachment = next.attachment;
    return true;
}

const member_info *request_queue_members(const request_queue *self, uint32_t *count)
{
    *count = (uint32_t)self->members.count;
    return self->members.items;
}
