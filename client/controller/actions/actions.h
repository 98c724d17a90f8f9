/* What actions do to the room and ask of the shell. Each group returns false for an action that is
 * not its own, and does nothing for one that does not fit the moment. */
#pragma once

#include "client/controller/navigation.h"
#include "client/controller/room_requests.h"

/* The parts that an action may work through. */
typedef struct {
    const screen *screen;
    session *session;        /* these two are NULL for a recording */
    room_requests *requests; /* for anything that is answered */
    navigation *navigation;
    drafts *drafts;
    outbox *outbox;
    prize_ticks *ticks;
    bool confirmed; /* the user has said yes to this action */
} action_context;

bool apply_player_action(const action_context *c, ui_action action);
bool apply_console_action(const action_context *c, ui_action action);
bool apply_level_action(const action_context *c, ui_action action);
bool apply_shell_action(const action_context *c, ui_action action);

/* True, with the question put, unless it has just been answered. `other` may be NULL. */
static inline bool asks_first(const action_context *c, ui_action action,
                              const player_identity *other)
{
    if (!c->confirmed)
        navigation_ask(c->navigation, action, other);
    return !c->confirmed;
}

/* Whether a model may be sent now. If so it opens the level's panel, and if not it says why. */
bool begin_upload(const action_context *c);
