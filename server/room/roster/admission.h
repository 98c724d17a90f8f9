/* Who gets into the room, and under what name. */
#pragma once

#include "server/room/admin/moderation.h"
#include "server/room/roster/auth.h"
#include "server/room/roster/roster.h"

enum { CONSOLES_MAX = 16 };

typedef struct admission admission;

/* All borrowed. */
typedef struct {
    const world *world;
    roster *roster;
    auth *auth;
    const moderation *moderation;
    uint32_t spectators_max;
} admission_config;

admission *admission_create(const admission_config *config);
void admission_destroy(admission *self);

/* Admits the stranger, who must then be greeted; or dismisses them, and returns false. A lock
 * does not keep out someone who `has_seat_code`. */
bool admission_consider(admission *self, const member *stranger, const hello_message *hello,
                        bool has_seat_code, uint64_t now_ns);
/* Gives the identity the name `wanted`, or one like it that nobody else has. */
void admission_give_name(admission *self, player_identity *identity, const char *wanted);
/* Dismisses those whose protocol cannot show the tables as they now are. */
void admission_dismiss_outdated(admission *self);
