/* All that a screen may read. The controller fills it for each frame, and a screen changes none of
 * it: what the user does comes back as an action. */
#pragma once

#include "client/camera/camera_settings.h"
#include "client/camera/camera_view.h"
#include "client/present/hud.h"
#include "client/present/shell_offer.h"
#include "client/present/state/drafts.h"
#include "client/present/state/history.h"
#include "client/present/state/prize_ticks.h"
#include "client/session/fairness/throw_check.h"
#include "client/session/session_status.h"
#include "proto/messages/message_kinds.h"

typedef enum { LINK_GUESTS, LINK_INVITE, LINK_CONSOLE, LINK_PROJECTOR, LINK_KINDS } link_kind;

/* An open panel. */
typedef struct {
    panel_kind kind;
    int32_t pick; /* what it is about: a game, a throw, a table from 1; 0 at first */
    uint32_t page;
} panel_position;

typedef struct {
    const char *link, *invite; /* for guests, with no secret; either may be empty */
    const char *console_link;  /* secret; may be empty */
    uint32_t address_count;    /* DRAFT_ADDRESS chooses among these */
    const char *addresses[HOST_ADAPTERS_MAX + 2];
    const host_network *network; /* NULL unless the shell hosts the room */
} screen_links;

typedef struct {
    camera_view view;
    float aspect;
    camera_style style;
    uint16_t followed;
    bool watching; /* a table was chosen, in place of the viewer's own */
    bool locked_on;
    v3 lock_point;
} screen_camera;

/* The viewed game's short code. */
typedef struct {
    bool known;
    bool own; /* this device worked it out from the throws that it saw */
    game_code code;
} screen_code;

/* A throw, rolled again on this device. */
typedef struct {
    int32_t throw_id; /* 0 for none */
    bool same;
    uint8_t outcome, faces[DICE_COUNT];
} screen_reroll;

typedef struct {
    uint16_t slot;
    char text[SEAT_CODE_BYTES]; /* empty until asked for */
} screen_seat_code;

typedef struct {
    arena *memory;
    language spoken;
    unsigned abilities;
    const shell_entry *menu; /* may be NULL */
    bool hosting, projector;

    const room_picture *picture; /* NULL while there is nothing to draw */
    const room_history *history;
    screen_camera camera;
    screen_code code;
    uint8_t linked_table; /* named by the link that the viewer came by, until they sit; or none */
    bool has_walked;
    bool standings_dismissed;
    bool replaying; /* a throw plays again, slowly */
    bool saving;    /* a file is on its way from the room */

    /* NULL for a recording. The last two are also NULL until the room has told them. */
    const session_status *status;
    const room_info *info;
    const room_health *health;
    screen_links links;
    hud_timeline timeline; /* of a recording, less its words */

    /* The rest is for panels. What needs a panel_need may still be on its way. */
    panel_position at;
    const drafts *drafts;
    const results *results; /* NEEDS_RESULTS */
    const member_info *members;
    uint32_t member_count;
    const results_throw *throws; /* NEEDS_THROWS: oldest first */
    uint32_t throw_count;
    bool all_throws;          /* and not only those that this device saw */
    const throw_check *check; /* of the throw that the panel is about, if this device checked it */
    screen_reroll reroll;
    screen_seat_code seat_code;
    const prize_ticks *ticks;
    player_identity person; /* whom the organiser has selected */
    ui_action question;     /* what PANEL_CONFIRM asks about */
    player_identity other;  /* whom its index names, if anyone */
    bool can_refit[FIT_UNDO + 1];
} screen;

typedef enum {
    NEEDS_ROOM = 1, /* a picture */
    NEEDS_LIVE = 2,
    NEEDS_NEW_ROOM = 4 | NEEDS_ROOM, /* not one of protocol 1 */
    NEEDS_AVATAR = 8 | NEEDS_ROOM | NEEDS_LIVE,
    NEEDS_ADMIN = 16 | NEEDS_ROOM | NEEDS_LIVE, /* never on the projector */
    /* These make the controller fetch something. */
    NEEDS_RESULTS = 32,
    NEEDS_MEMBERS = 64,
    NEEDS_THROWS = 128,
} panel_need;

bool screen_has(const screen *s, panel_need need);
/* Whether the selected person can be muted, removed or banned: an organiser cannot. */
bool screen_may_moderate(const screen *s);
bool panel_needs(panel_kind kind, panel_need need);
bool panel_can_open(const screen *s, panel_kind kind);

void panel_build(const screen *s, panel *out); /* the one that is open, which can be */
void hud_build(const screen *s, hud *out);     /* less its toasts and the swing of a throw */
void hud_tags_build(const screen *s, hud_tags *out);
/* Whether the HUD's card holds the standings of a game that has just ended. */
bool hud_standings_are_due(const screen *s);

/* Where one press seats the viewer: the table that they watch, have walked up to, or came by the
 * link of. TABLE_NONE for the emptiest. */
uint8_t hud_offered_table(const screen *s);

/* Positive numbers for an action's index, which keep their meaning while lists change. */
int32_t game_id(uint8_t table, uint32_t number);
int32_t throw_id(const results_throw *throw);
int32_t person_id(const player_key *key);
/* Each is NULL if there is none. */
const results_game *screen_find_game(const screen *s, int32_t id);
const results_throw *screen_find_throw(const screen *s, int32_t id);
const member_info *screen_find_member(const screen *s, const player_key *key);
const player_identity *screen_find_person(const screen *s,
                                          int32_t id); /* here, or in the results */
