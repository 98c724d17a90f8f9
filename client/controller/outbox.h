/* What is waiting to reach the user: requests to the shell, and toasts. */
#pragma once

#include "client/controller/shell.h"
#include "client/present/hud.h"
#include "common/base/bytes.h"

typedef struct outbox outbox;

outbox *outbox_create(void);
void outbox_destroy(outbox *self);

/* Copies `text`. When 16 are waiting, the oldest is dropped. */
void outbox_ask(outbox *self, shell_request_kind kind, int32_t number, const char *text);
/* Takes `file`, and leaves it empty. */
void outbox_save(outbox *self, const char *name, byte_buffer *file);
bool outbox_next_request(outbox *self, shell_request *request);

void outbox_toast(outbox *self, const char *text, node_tone tone);
void outbox_update(outbox *self, double elapsed_s);
void outbox_show_toasts(const outbox *self, hud *out);
