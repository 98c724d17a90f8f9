#include "client/session/results_copy.h"

#define ASK_AGAIN_NS (2 * SECOND_NS)

void results_copy_free(results_copy *self)
{
    results_destroy(self->list);
}

const results *results_copy_look(results_copy *self)
{
    self->looked_at = true;
    return self->list;
}

static void take_answer(results_copy *self, request_queue *asks)
{
    request_answer answer;
    byte_buffer file = {0};
    if (!request_queue_next_answer(asks, ASKED_FOR_RESULTS, &answer, &file))
        return;
    self->asking = false;
    results *fresh = file.size > 0 ? results_decode(file.data, file.size) : NULL;
    bytes_free(&file);
    if (!fresh)
        return;
    results_destroy(self->list);
    self->list = fresh;
    self->revision = self->asked_revision;
}

void results_copy_step(results_copy *self, request_queue *asks, uint32_t revision, uint64_t now_ns)
{
    take_answer(self, asks);
    bool stale = !self->list || self->revision != revision;
    if (!self->looked_at || !stale || self->asking || now_ns < self->next_ask_ns)
        return;
    self->looked_at = false;
    self->asking = true;
    self->asked_revision = revision;
    self->next_ask_ns = now_ns + ASK_AGAIN_NS;
    request_queue_send(asks, &(request_message){.kind = REQUEST_RESULTS, .table = TABLE_ALL},
                       ASKED_FOR_RESULTS);
}
