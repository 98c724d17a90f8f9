/* What clients are told of the room as a whole: its settings and links, its level and tables, and
 * for administrators its health. A greeting has all of it, and each part is sent when it changes.
 */
#pragma once

#include "server/room/roster/roster.h"

typedef struct room_facts room_facts;

/* Pointers are borrowed. */
typedef struct {
    const world *world;
    roster *roster;
    announcer *announcer;
    broadcast *broadcast;
    level_server *level_server;
    const loaded_level *die_model; /* NULL for the built-in die */
    const char *name;              /* for a world whose settings have none; may be NULL */
    bool predictable, has_password, recorded;
} room_facts_config;

room_facts *room_facts_create(const room_facts_config *config);
void room_facts_destroy(room_facts *self);

const view_setup *room_facts_setup(const room_facts *self);
void room_facts_greet(room_facts *self, const member *m, bool locked);

/* Each of these tells those concerned. */
void room_facts_adopt_setup(room_facts *self); /* the world's, once its epoch has changed */
void room_facts_adopt_settings(room_facts *self);
void room_facts_set_has_password(room_facts *self, bool has_password);
void room_facts_set_links(room_facts *self, const char *link, const char *invite);
/* These two do nothing unless the state is new. `text` says what has changed. */
void room_facts_set_disk(room_facts *self, disk_state disk, const char *text);
void room_facts_set_overload(room_facts *self, overload_cause cause, const char *text);

void room_facts_step(room_facts *self); /* each tick */
