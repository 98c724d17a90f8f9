#include "client/ctl/interrupt.h"

#include <signal.h>
#include <stddef.h>

/* A signal handler has nowhere else to write. */
static volatile sig_atomic_t pending;

static void note_signal(int number)
{
    (void)number;
    pending = 1;
}

void interrupt_catch(void)
{
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool interrupt_pending(void)
{
    return pending;
}
