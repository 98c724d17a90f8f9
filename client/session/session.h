/* One client's stay in a room: joining, the level, the clock, inputs, and what to draw. It comes
 * back by itself after a drop. It touches no socket, file or clock: it is given a transport and a
 * storage, and every `now_ns` is the caller's monotonic time. client/dial makes a native one.
 *
 *   each frame:  session_set_input(s, input);
 *                session_update(s, now_ns);
 *                while (session_next_event(s, &event)) ...
 *                if (session_picture(s, now_ns, &picture)) draw(&picture);
 *
 * What a call returns a pointer to lasts until the next update. */
#pragma once

#include "client/session/fairness/throw_check.h"
#include "client/session/session_config.h"
#include "client/session/session_status.h"
#include "common/character/character_input.h"
#include "common/model/event.h"
#include "common/model/picture.h"
#include "common/results/results.h"

typedef struct session session;

/* Never NULL: a failure, even an immediate one, shows in the status. */
session *session_create(const session_config *config, uint64_t now_ns);
/* Leaves the room, which frees the avatar at once. Accepts NULL. */
void session_destroy(session *s);

/* Receives, samples the input for each tick that has passed, and sends. Call it every frame, or
 * at least 20 times a second. */
void session_update(session *s, uint64_t now_ns);
/* The device has woken or changed networks: unless the room is heard within a second, dial again.
 */
void session_wake(session *s, uint64_t now_ns);
const session_status *session_get_status(const session *s); /* the same address for ever */
session_stats session_statistics(const session *s);

/* Holds until the next call. BUTTON_JUMP is a press: it waits for a tick, and acts on one only.
 * Before the first call the avatar stands, facing as it was. */
void session_set_input(session *s, character_input input);
/* For a spectator: players near this place are sent most often. It starts at the bowl. */
void session_set_viewpoint(session *s, v3 place);
/* The table to follow besides its own, or TABLE_NONE. Both choices outlast reconnections. */
void session_watch_table(session *s, uint8_t table);
/* For an administrator, a spectator or a console: every table's game and events. */
void session_watch_all(session *s, bool all);

/* False while there is nothing to draw, and always for a console or a light session. */
bool session_picture(session *s, uint64_t now_ns, room_picture *picture);
/* Events come when the picture reaches their tick. The newest 1,024 wait to be taken; a light
 * session keeps 32, and leaves out arrivals, departures, cheers and impacts. */
bool session_next_event(session *s, room_event *event);

/* These serve every kind of session, and are NULL until it has first been admitted. */
const view_setup *session_setup(const session *s);
const room_info *session_info(const session *s);
const evening_settings *session_settings(const session *s);
const room_health *session_health(const session *s); /* told to administrators */
const table_layout *session_layout(const session *s);
const table_summary *session_tables(const session *s, uint32_t *count);
const game_state *session_game(const session *s); /* of the table that the picture is of */
const game_state *session_table_game(const session *s, uint8_t table); /* NULL unless followed */
const loaded_level *session_level(const session *s); /* NULL until loaded, and for a console */
/* Where the room last said that the avatar was. False without one in the world. */
bool session_own_pose(const session *s, player_pose *pose);

/* These reach the room once and in order. They are false when not connected, or when the room is
 * too old to understand. What the world declines comes back as EVENT_REFUSED. */
bool session_chat(session *s, const char *text);
bool session_send_action(session *s, const action_message *action);
bool session_act(session *s, action_kind action); /* ACTION_SEAT takes the emptiest table */
bool session_throw(session *s, float strength);   /* 0 to 1 */

/* Both return the number that the answer will carry. Every request is answered, if need be with
 * the news that the connection is gone. The second is for all tables, and `text` may be NULL. */
uint32_t session_send_request(session *s, const request_message *request);
uint32_t session_request(session *s, request_kind kind, const char *text);
/* An answer with an attachment comes once that has arrived. */
bool session_next_answer(session *s, request_answer *answer);
/* Moves the attachment of the answer just taken into the empty `out`. False if it has none. */
bool session_take_attachment(session *s, byte_buffer *out);
/* As of the last answer to REQUEST_MEMBERS. */
const member_info *session_members(const session *s, uint32_t *count);
/* The evening's results, which are kept up to date for as long as this is called. NULL until they
 * have arrived, and in protocol 1. */
const results *session_results(session *s);

/* Uploads. Each replaces one that is under way, takes `file` and leaves it empty, and returns the
 * number that the answer will carry. The status follows its progress.
 *
 * A baked level. `source` says what it was baked from. */
uint32_t session_upload_baked(session *s, byte_buffer *file, const upload_source *source);
/* A model, a .zip or a baked level; the room bakes it. With `fit` NULL it takes the corrections
 * that were kept for that name, or else fits the model automatically. */
uint32_t session_upload_model(session *s, const char *name, byte_buffer *file,
                              const level_fit *fit);
/* The same, but the config's baker bakes it here. */
uint32_t session_upload_path(session *s, const char *path, const level_fit *fit);
/* Both bake the last model again, and keep the correction for its next export. */
bool session_can_refit(const session *s, fit_step step);
uint32_t session_refit(session *s, fit_step step);
uint32_t session_refit_to(session *s, const level_fit *fit); /* such as a report's candidate */
void session_confirm_upload(session *s, bool go_on);         /* while UPLOAD_ASKING */

/* A player witnesses throws unasked. Any session but a light one checks those that it follows.
 * These are the last 64, newest first, and NULL past the end. */
const throw_check *session_throw_check(const session *s, uint32_t index);
/* Throws to tell the user of at once: CHECK_LEFT_OUT, CHECK_VOIDED, CHECK_FAILED, and CHECK_UNSEEN
 * when this device was cut off after giving its share. */
bool session_next_alarm(session *s, throw_check *check);
/* Of that table's game, from the results that this client was sent. False if it missed one.
 * A throw that failed its check makes it differ from the room's. */
bool session_game_code(const session *s, uint8_t table, game_code *code);
