#include "client/controller/outbox.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdlib.h>

enum { REQUESTS_MAX = 16 };
#define TOAST_S 4.0
#define ALERT_S 8.0
#define FADE_S 0.4

typedef struct {
    shell_request_kind kind;
    int32_t number;
    char *text;
    byte_buffer file;
} waiting_request;

typedef struct {
    sentence words;
    node_tone tone;
    double left_s;
} toast;

struct outbox {
    waiting_request requests[REQUESTS_MAX], taken;
    uint32_t request_count;
    toast toasts[HUD_TOASTS_MAX]; /* oldest first */
    uint32_t toast_count;
};

outbox *outbox_create(void)
{
    return memory_zeroed(1, sizeof(outbox));
}

static void release(waiting_request *request)
{
    free(request->text);
    bytes_free(&request->file);
    *request = (waiting_request){0};
}

void outbox_destroy(outbox *self)
{
    for (uint32_t i = 0; i < self->request_count; i++)
        release(&self->requests[i]);
    release(&self->taken);
    free(self);
}

static waiting_request take_first(outbox *self)
{
    waiting_request first = self->requests[0];
    memmove(self->requests, self->requests + 1, --self->request_count * sizeof first);
    return first;
}

void outbox_ask(outbox *self, shell_request_kind kind, int32_t number, const char *text)
{
    if (self->request_count == REQUESTS_MAX) {
        waiting_request dropped = take_first(self);
        release(&dropped);
    }
    self->requests[self->request_count++] = (waiting_request){kind, number, memory_copy_text(text)};
}

void outbox_save(outbox *self, const char *name, byte_buffer *file)
{
    outbox_ask(self, SHELL_SAVE_FILE, 0, name);
    self->requests[self->request_count - 1].file = *file;
    *file = (byte_buffer){0};
}

bool outbox_next_request(outbox *self, shell_request *request)
{
    release(&self->taken);
    if (self->request_count == 0)
        return false;
    self->taken = take_first(self);
    *request = (shell_request){self->taken.kind, self->taken.number, self->taken.text,
                               self->taken.file.data, self->taken.file.size};
    return true;
}

static void drop_toast(outbox *self, uint32_t index)
{
    toast *at = &self->toasts[index];
    memmove(at, at + 1, (--self->toast_count - index) * sizeof *at);
}

void outbox_toast(outbox *self, const char *text, node_tone tone)
{
    toast added = {.tone = tone, .left_s = tone == TONE_ALERT ? ALERT_S : TOAST_S};
    text_clean(added.words.text, sizeof added.words.text, text, strlen(text));
    for (uint32_t i = self->toast_count; i-- > 0;)
        if (strcmp(self->toasts[i].words.text, added.words.text) == 0)
            drop_toast(self, i);
    if (self->toast_count == HUD_TOASTS_MAX)
        drop_toast(self, 0);
    self->toasts[self->toast_count++] = added;
}

void outbox_update(outbox *self, double elapsed_s)
{
    for (uint32_t i = self->toast_count; i-- > 0;) {
        self->toasts[i].left_s -= elapsed_s;
        if (self->toasts[i].left_s <= 0)
            drop_toast(self, i);
    }
}

void outbox_show_toasts(const outbox *self, hud *out)
{
    for (const toast *one = self->toasts; one < self->toasts + self->toast_count; one++)
        out->toasts[out->toast_count++] =
            (hud_line){one->words.text, one->tone, (float)fmin(one->left_s / FADE_S, 1)};
}
