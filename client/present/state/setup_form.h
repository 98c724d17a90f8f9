/* The console's set-up form. A field that has not been edited follows the room, so two organisers
 * do not undo each other's changes. A new house rule needs one line in setup_fields. */
#pragma once

#include "client/present/phrases.h"
#include "client/present/state/drafts.h"
#include "common/model/evening.h"

typedef enum { SETUP_ROOM, SETUP_TIME, SETUP_PRIZES, SETUP_RULES, SETUP_GROUPS } setup_group;
typedef enum { SETUP_TEXT, SETUP_NUMBER, SETUP_MINUTES, SETUP_CHOICE, SETUP_TOGGLE } setup_kind;

typedef struct {
    setup_group group;
    setup_kind kind;
    phrase label;
    size_t offset, size; /* in evening_settings */
    uint32_t min, max;
    phrase first_option; /* of a choice, whose others follow it */
} setup_field;

/* Those of SETUP_PRIZES are each tier's name, and then its count. */
extern const setup_field setup_fields[];
extern const uint32_t setup_field_count;

/* What setup_fields[index] shows. */
sentence setup_form_text(const drafts *d, const evening_settings *now, uint32_t index);
/* What is wrong with it, or nothing. */
sentence setup_form_problem(const drafts *d, uint32_t index, language spoken);
sentence setup_form_password_problem(const drafts *d, language spoken);

typedef enum { SETUP_UNCHANGED, SETUP_CHANGED, SETUP_WRONG } setup_state;

/* Fills `wanted` with the room's settings and every edit that is sound. */
setup_state setup_form_read(const drafts *d, const evening_settings *now, evening_settings *wanted);
