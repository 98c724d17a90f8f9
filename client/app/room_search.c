#include "client/app/room_search.h"

#define SEARCH_S 3.0
#define ASK_EVERY_S 1.0

bool room_search_start(room_search *s, double time_s, error_info *error)
{
    room_search_stop(s);
    *s = (room_search){discovery_search_create(error), time_s + SEARCH_S, time_s};
    return s->search != NULL;
}

void room_search_update(room_search *s, double time_s)
{
    if (!s->search)
        return;
    s->searching = time_s < s->ends_s;
    s->finished = !s->searching;
    if (s->searching && time_s >= s->next_ask_s) {
        discovery_search_ask(s->search);
        s->next_ask_s = time_s + ASK_EVERY_S;
    }
    s->rooms = discovery_search_rooms(s->search, &s->count);
}

void room_search_stop(room_search *s)
{
    discovery_search_destroy(s->search);
    *s = (room_search){0};
}
