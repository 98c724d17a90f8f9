#include "server/room/roster/departures.h"

#include "common/base/memory.h"

/* DEPARTURES_KEPT if it is not there. */
static uint32_t index_of(const departures *list, const player_key *key)
{
    for (uint32_t i = 0; i < MIN(list->total, DEPARTURES_KEPT); i++)
        if (player_key_equal(&list->ring[i].key, key))
            return i;
    return DEPARTURES_KEPT;
}

void departures_note(departures *list, const player_key *key, close_reason reason)
{
    uint32_t index = index_of(list, key);
    if (index == DEPARTURES_KEPT && reason == CLOSE_LEFT)
        return;
    if (index == DEPARTURES_KEPT)
        index = list->total++ % DEPARTURES_KEPT;
    list->ring[index] = (departure){*key, reason};
}

close_reason departures_reason(const departures *list, const player_key *key)
{
    uint32_t index = index_of(list, key);
    return index == DEPARTURES_KEPT ? CLOSE_LEFT : list->ring[index].reason;
}
