/* Lists of people, to show to a client or to find the one whom a request names. */
#pragma once

#include "server/room/admin/ban_list.h"
#include "server/room/admin/reply.h"

typedef struct {
    member_info info; /* less what person_describe adds */
    net_host host;
    const member *member; /* NULL unless connected */
} person;

/* Zero is empty. */
typedef struct {
    person *items;
    size_t count, capacity;
} person_list;

void person_list_free(person_list *list);
void person_list_add_present(person_list *list, const roster *people);
void person_list_add_listed(person_list *list, const roster *people, const ban_list *listed);
/* Those who have left the room, but whose seat a game still holds. */
void person_list_add_absent(person_list *list, const world *w, const roster *people);

/* `text` is as message_kinds.h says. `among` describes the list, for the failure in `out`. */
bool person_list_pick(const person_list *list, const char *text, const char *among, person *picked,
                      reply *out);

member_info person_describe(const person *who, const world *w, const link_hub *link,
                            const ban_list *mutes);
