/* A room on this machine: `moonroom-server host` as a child that ends when this program does. */
#pragma once

#include "common/base/error.h"

#include <stdint.h>

typedef struct hosting hosting;

typedef enum { HOSTING_STARTING, HOSTING_READY, HOSTING_ENDED } hosting_state;

/* `bind` and `password` may be empty. Secrets reach the child by its environment. */
hosting *hosting_start(const char *bind, uint32_t port, const char *password, error_info *error);
/* Never blocks. hosting_poll gives HOSTING_ENDED once the room has finished its recording. */
void hosting_ask_to_stop(hosting *h);
/* Closes the room if it is still open, waits for that, and frees `h`. Accepts NULL. */
void hosting_stop(hosting *h);

/* Call it every frame; it never blocks. For HOSTING_ENDED, `error` has the child's last words. */
hosting_state hosting_poll(hosting *h, error_info *error);
const char *hosting_invite(const hosting *h); /* once ready */
const char *hosting_admin_token(const hosting *h);
