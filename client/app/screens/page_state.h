/* What the pages remember between frames. */
#pragma once

#include "client/app/input/bindings.h"
#include "client/ui/ui.h"
#include "common/platform/file.h"
#include "proto/transport/discovery/discovery.h"

typedef struct {
    char name[256];
    bool folder;
    int64_t changed_s;
} folder_entry;

typedef struct {
    ui_scroll scroll; /* of the page that is open */
    text_field name, address, password, chat;

    discovery_search *seeker; /* NULL until a search is asked for */
    double search_started_s, next_ask_s;

    phrase failure;
    error_info failure_detail;

    char folder[PATH_BYTES];
    folder_entry *entries;
    size_t entry_count, entry_capacity;

    uint32_t settings_tab;
    bool rebinding;
    control rebound;
    int rebound_slot;
    double rebinding_until_s;

    bool has_selection;
    player_identity selected;
    uint32_t standings_dismissed; /* the number of that game */
} page_state;
