/* A child process, whose standard output and error we read as one stream. Use it from one thread.
 */
#pragma once

#include "common/base/bytes.h"

typedef struct child_process child_process;

typedef struct {
    const char *const *arguments; /* the program first, as from path_program; ends with NULL */
    /* Changes to our environment: "NAME=value" sets and "NAME" removes. Ends with NULL, or is NULL.
     */
    const char *const *environment;
    /* The child calls stop_catch. It is then asked to stop when this process ends, even by a crash.
     */
    bool stoppable;
} process_config;

typedef struct {
    int64_t status;
    int signal; /* that ended it, or 0 */
} process_exit;

/* On failure, returns NULL and puts the system's reason in `error`. */
child_process *process_start(const process_config *config, error_info *error);
/* Appends what the child has printed, waiting at most `wait_ms` for something to happen. False once
 * the child has ended and all of its output has been read. */
bool process_read(child_process *child, byte_buffer *output, uint32_t wait_ms);
/* Valid once process_read has returned false. */
process_exit process_result(const child_process *child);

/* Neither waits. Only a stoppable child can be asked. */
void process_ask_to_stop(child_process *child);
void process_kill(child_process *child);
/* Kills a child that still runs, and waits for it. Accepts NULL. */
void process_destroy(child_process *child);
