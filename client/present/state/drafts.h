/* What has been typed or chosen in a panel, and not yet sent. */
#pragma once

#include "client/present/action.h"
#include "common/model/player.h"

enum { SETUP_FIELDS_MAX = 40 };

typedef enum {
    DRAFT_CHAT,
    DRAFT_GUEST_NAME,
    DRAFT_SEAT_CODE,
    DRAFT_FIND,
    DRAFT_ANNOUNCEMENT,
    DRAFT_TABLE,   /* to move someone to */
    DRAFT_ADDRESS, /* which of the room's links is given out */
    DRAFT_PRIZE_ORDER,
    DRAFT_PASSWORD,
    DRAFT_SETUP, /* the first of setup_fields */
    DRAFT_COUNT = DRAFT_SETUP + SETUP_FIELDS_MAX,
} draft_field;

/* Zero is untouched. A choice or a toggle is kept as its number's digits. */
typedef struct {
    bool edited[DRAFT_COUNT];
    char text[DRAFT_COUNT][CHAT_BYTES];
} drafts;

void drafts_edit(drafts *d, ui_action edit); /* a DO_EDIT */
void drafts_clear(drafts *d, draft_field field);
void drafts_clear_setup(drafts *d); /* the password too */
/* The option chosen, of `count`. The first, if there is no such option. */
uint32_t drafts_choice(const drafts *d, draft_field field, uint32_t count);
/* Whether `name` holds what is in DRAFT_FIND, in any letter case. */
bool drafts_find(const drafts *d, const char *name);
