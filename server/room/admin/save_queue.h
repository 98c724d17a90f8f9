/* Changes to the files of the data folder, made in order on another thread, so that a slow disk
 * delays only the administrator's answer. Rooms that share the folder make theirs one at a time. */
#pragma once

#include "common/base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { SAVE_QUEUE_MAX = 64 };

typedef struct save_queue save_queue;

/* It runs on the other thread, and may use nothing but its arguments. */
typedef bool save_function(const char *folder, const void *change, error_info *error);

/* With no folder, every change succeeds. `synchronous` is for tests on a fake clock. */
save_queue *save_queue_create(const char *folder, bool synchronous);
void save_queue_destroy(save_queue *self); /* waits for the disk */

bool save_queue_is_full(const save_queue *self);
/* Copies the change. The queue must not be full. */
void save_queue_add(save_queue *self, save_function *save, const void *change, size_t size);
/* True once for each change, in order, when it has been saved or has failed. A failure is logged.
 */
bool save_queue_collect(save_queue *self, bool *saved);
