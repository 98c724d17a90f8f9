/* A fence around Assimp and Draco, which a damaged file can crash, hang or swell. Inside it they
 * get so much memory and processor time; a crash or an overrun prints one line and ends the process
 * with status 1, since nothing in it can be trusted afterwards. Guards do not nest. */
#pragma once

#include <signal.h>
#include <stddef.h>
#include <sys/resource.h>

enum { GUARD_SIGNALS = 6 };

typedef struct {
    struct sigaction actions[GUARD_SIGNALS];
    stack_t stack;
    void *handler_stack;
    struct rlimit memory;
} guard;

/* `decoder` finishes the sentence "it is too much for ...". */
guard guard_enter(const char *path, const char *decoder, size_t memory_bytes, unsigned seconds);
void guard_leave(guard *outside);
