/* One moment of a room, ready to draw. A live session and a recording both produce it, and own
 * everything that it points to until they are next updated. */
#pragma once

#include "common/level/table.h"
#include "common/model/view.h"

typedef struct {
    const view_setup *setup;
    const loaded_level *level;     /* LEVEL_DRAWN */
    const loaded_level *die_model; /* NULL for the built-in die */
    const table_prop *table;       /* stands at setup->bowl when that is of kind BOWL_TABLE */
    const game_state *game;
    const roster_entry *roster; /* by slot, up to poses->slot_count */
    const view_snapshot *poses; /* blended to this moment; the viewer's own is predicted */
    uint16_t self;              /* SLOT_NONE for a spectator or a recording */
} room_picture;
