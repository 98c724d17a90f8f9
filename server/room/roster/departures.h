/* The last few people whose connection ended without their knowing it, or against their will. */
#pragma once

#include "proto/secure/link.h"

enum { DEPARTURES_KEPT = 128 };

typedef struct {
    player_key key;
    close_reason reason;
} departure;

/* Zero is empty. */
typedef struct {
    departure ring[DEPARTURES_KEPT];
    uint32_t total;
} departures;

/* CLOSE_LEFT forgets the key, and is what departures_reason gives for one that is not there. */
void departures_note(departures *list, const player_key *key, close_reason reason);
close_reason departures_reason(const departures *list, const player_key *key);
