#include "proto/transport/dialer/background_lookup.h"

#include "common/base/memory.h"
#include "common/platform/thread.h"

#include <stdatomic.h>
#include <stdlib.h>

struct background_lookup {
    char *name;
    atomic_int owners; /* the caller and the thread */
    _Atomic lookup_result result;
    host_list found;
    error_info error;
};

static void look_up(void *context)
{
    background_lookup *self = context;
    self->result =
        host_lookup(self->name, &self->found, &self->error) ? LOOKUP_FOUND : LOOKUP_FAILED;
    background_lookup_release(self);
}

background_lookup *background_lookup_start(const char *name)
{
    background_lookup *self = memory_zeroed(1, sizeof *self);
    self->name = memory_copy_text(name);
    self->owners = 1;
    self->found.count = 1;
    if (host_parse(name, &self->found.hosts[0])) {
        self->result = LOOKUP_FOUND;
        return self;
    }
    self->owners++;
    os_thread *thread = thread_start(look_up, self, &self->error);
    if (thread) {
        thread_detach(thread);
    } else {
        self->owners--;
        self->result = LOOKUP_FAILED;
    }
    return self;
}

lookup_result background_lookup_poll(const background_lookup *self, host_list *found,
                                     error_info *error)
{
    lookup_result result = self->result;
    if (result == LOOKUP_FOUND)
        *found = self->found;
    if (result == LOOKUP_FAILED)
        *error = self->error;
    return result;
}

void background_lookup_release(background_lookup *self)
{
    if (!self || --self->owners > 0)
        return;
    free(self->name);
    free(self);
}
