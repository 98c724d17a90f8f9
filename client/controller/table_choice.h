/* Which table is on view: the one that the user chose to watch, the one where this device has to
 * throw, the final, or for a projector, the one with the most interesting throw. */
#pragma once

#include "client/present/screen.h"

/* Only this module changes it. */
typedef struct {
    uint8_t watched; /* TABLE_NONE: the viewer's own */
    uint8_t own_table;
    uint32_t final_seen; /* the number of the last final that the view went to */
    uint32_t cut_tick;   /* when the projector last changed table */
    uint32_t news_tick;  /* of the last champion that it has shown */
} table_choice;

table_choice table_choice_start(void);
void table_choice_watch(table_choice *choice, uint8_t table); /* or TABLE_NONE */
/* Each returns the table to ask the room for, or TABLE_NONE. */
uint8_t table_choice_update(table_choice *choice, const room_picture *picture, uint16_t followed);
uint8_t table_choice_direct(table_choice *choice, const room_picture *picture,
                            const room_history *history);
