/* The join screen's search of the local network. Nothing is sent until it is started. */
#pragma once

#include "proto/transport/discovery/discovery.h"

/* Zero has not been started. */
typedef struct {
    discovery_search *search;
    double ends_s, next_ask_s;
    /* As of the last update. */
    bool searching, finished;
    const room_listing *rooms;
    uint32_t count;
} room_search;

bool room_search_start(room_search *s, double time_s, error_info *error);
void room_search_update(room_search *s, double time_s);
void room_search_stop(room_search *s); /* leaves it zero */
