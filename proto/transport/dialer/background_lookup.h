/* The lookup of a name on a thread of its own. A lookup cannot be interrupted, so one that is given
 * up is left to end by itself. */
#pragma once

#include "proto/transport/socket/address_text.h"

typedef enum { LOOKUP_PENDING, LOOKUP_FOUND, LOOKUP_FAILED } lookup_result;

typedef struct background_lookup background_lookup;

background_lookup *background_lookup_start(const char *name); /* an address is found at once */
lookup_result background_lookup_poll(const background_lookup *self, host_list *found,
                                     error_info *error);
void background_lookup_release(background_lookup *self); /* accepts NULL; never waits */
