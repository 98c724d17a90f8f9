/* Turns SIGINT and SIGTERM into a request to finish, so that sessions can leave their room. */
#pragma once

#include <stdbool.h>

void interrupt_catch(void); /* a second signal ends the program as usual */
bool interrupt_pending(void);
