/* One moment of a room, ready to draw. A live session and a recording both produce it, and own
 * everything that it points to until they are next updated. */
#pragma once

#include "common/level/table_set.h"
#include "common/model/evening.h"
#include "common/model/view.h"

typedef struct {
    const view_setup *setup;
    const loaded_level *level;     /* LEVEL_DRAWN; NULL until it has arrived */
    const loaded_level *die_model; /* NULL for the built-in die */
    const game_state *game;        /* of the viewed table */
    const roster_entry *roster;    /* by slot, up to poses->slot_count */
    const view_snapshot *poses;    /* blended to this moment; the viewer's own is predicted */
    uint16_t self;                 /* SLOT_NONE for a spectator or a recording */

    const evening_settings *evening;
    const table_layout *layout;
    const table_set *tables;        /* the layout's furniture, and the scene that players walk in */
    const table_summary *summaries; /* by table */
    uint8_t viewed_table;           /* the one watched, else the viewer's own, else the first */
    uint8_t own_table;              /* where the viewer is seated, or TABLE_NONE */
    const game_state *own_game;     /* NULL when not seated */
} room_picture;
