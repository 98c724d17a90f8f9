/* The organiser's: the set-up, the games, people and the prize list. The room checks the token
 * again for each. */
#include "client/controller/actions/actions.h"

#include "client/controller/result_files.h"
#include "client/present/state/setup_form.h"

#include "common/base/text.h"

static void request(const action_context *c, request_kind kind, request_purpose purpose)
{
    room_requests_send(c->requests, &(request_message){.kind = kind, .table = TABLE_ALL}, purpose);
}

static void apply_setup(const action_context *c)
{
    request_message configure = {.kind = REQUEST_CONFIGURE}, password = {.kind = REQUEST_PASSWORD};
    if (setup_form_read(c->drafts, c->screen->picture->evening, &configure.settings) !=
        SETUP_CHANGED)
        return;
    text_copy(password.text, sizeof password.text, c->drafts->text[DRAFT_PASSWORD]);
    if (password.text[0])
        room_requests_send(c->requests, &password, FOR_NOTHING);
    room_requests_send(c->requests, &configure, FOR_SETUP);
}

static void announce(const action_context *c)
{
    request_message say = {.kind = REQUEST_SAY};
    text_copy(say.text, sizeof say.text, c->drafts->text[DRAFT_ANNOUNCEMENT]);
    text_trim(say.text);
    if (say.text[0])
        room_requests_send(c->requests, &say, FOR_TOAST);
    drafts_clear(c->drafts, DRAFT_ANNOUNCEMENT);
}

/* Starting all, for the sake of a late table, would also start those that have finished. */
static bool needs_asking(const room_picture *picture, ui_action action)
{
    bool any_over = false;
    for (uint32_t table = 0; table < picture->layout->count; table++)
        any_over = any_over || picture->summaries[table].phase == GAME_OVER;
    return action.kind == DO_STOP_TABLE ||
           (action.kind == DO_START_TABLE && action.index < 0 && any_over);
}

static void run_tables(const action_context *c, ui_action action)
{
    _Static_assert(DO_STOP_TABLE - DO_START_TABLE == REQUEST_GAME_STOP - REQUEST_GAME_START,
                   "the actions are in the order of the requests");
    if (action.index >= (int32_t)c->screen->picture->layout->count ||
        (needs_asking(c->screen->picture, action) && asks_first(c, action, NULL)))
        return;
    request_message order = {.kind = (uint8_t)(REQUEST_GAME_START + action.kind - DO_START_TABLE),
                             .table = action.index < 0 ? TABLE_ALL : (uint8_t)action.index};
    room_requests_send(c->requests, &order, FOR_NOTHING);
}

static void about_person(const action_context *c, request_message message)
{
    if (navigation_top(c->navigation).kind == PANEL_PERSON)
        room_requests_send_about(c->requests, message, &c->screen->person.key, FOR_TOAST);
}

static void moderate(const action_context *c, ui_action action, request_kind kind)
{
    bool expels = kind == REQUEST_KICK || kind == REQUEST_BAN;
    if (!screen_may_moderate(c->screen) || (expels && asks_first(c, action, NULL)))
        return;
    about_person(c, (request_message){.kind = kind});
    if (expels)
        navigation_back(c->navigation);
}

static void seat_person(const action_context *c, request_kind kind, int32_t table)
{
    if (table >= 0 && table < TABLES_MAX)
        about_person(c, (request_message){.kind = kind, .table = (uint8_t)table});
}

static void give_seat(const action_context *c, ui_action action)
{
    const player_identity *holder =
        c->confirmed ? &c->screen->other : screen_find_person(c->screen, action.index);
    if (!holder || asks_first(c, action, holder))
        return;
    request_message message = {.kind = REQUEST_GIVE_SEAT};
    bytes_to_hex(message.seat_holder, holder->key.bytes, PLAYER_KEY_BYTES);
    about_person(c, message);
}

static bool apply_to_person(const action_context *c, ui_action action)
{
    switch (action.kind) {
    case DO_MUTE:
    case DO_UNMUTE:
        moderate(c, action, action.kind == DO_MUTE ? REQUEST_MUTE : REQUEST_UNMUTE);
        return true;
    case DO_KICK:
        moderate(c, action, REQUEST_KICK);
        return true;
    case DO_BAN:
    case DO_UNBAN:
        moderate(c, action, action.kind == DO_BAN ? REQUEST_BAN : REQUEST_UNBAN);
        return true;
    case DO_MOVE:
    case DO_STAND_IN:
        seat_person(c, action.kind == DO_MOVE ? REQUEST_MOVE : REQUEST_STAND_IN, action.index);
        return true;
    case DO_UNSEAT:
        seat_person(c, REQUEST_UNSEAT, 0);
        return true;
    case DO_GIVE_SEAT:
        give_seat(c, action);
        return true;
    default:
        return false;
    }
}

static void tick_prize(const action_context *c, ui_action action)
{
    byte_buffer text = {0};
    prize_ticks_set(c->ticks, action.index, action.number != 0, &c->screen->status->room_key,
                    c->screen->picture->poses->tick);
    prize_ticks_write(c->ticks, &text);
    outbox_ask(c->outbox, SHELL_REMEMBER, 0, (const char *)text.data);
    bytes_free(&text);
}

/* The list on view can be a few seconds old, but it is all there is while the room is down. */
static void save_prizes(const action_context *c)
{
    const screen *s = c->screen;
    if (s->status->state != SESSION_LIVE && s->results)
        save_prize_list(c->outbox, s, s->results);
    else
        request(c, REQUEST_RESULTS, FOR_PRIZES_FILE);
}

static void close_room(const action_context *c, ui_action action)
{
    if (asks_first(c, action, NULL))
        return;
    if (c->screen->hosting)
        outbox_ask(c->outbox, SHELL_LEAVE, 0, "");
    else
        request(c, REQUEST_CLOSE, FOR_NOTHING);
}

bool apply_console_action(const action_context *c, ui_action action)
{
    if (!screen_has(c->screen, NEEDS_ADMIN))
        return false;
    switch (action.kind) {
    case DO_APPLY_SETUP:
        apply_setup(c);
        return true;
    case DO_REVERT_SETUP:
        drafts_clear_setup(c->drafts);
        return true;
    case DO_REMOVE_PASSWORD:
        request(c, REQUEST_PASSWORD, FOR_TOAST);
        return true;
    case DO_ANNOUNCE:
        announce(c);
        return true;
    case DO_LOCK:
        request(c, action.number != 0 ? REQUEST_LOCK : REQUEST_UNLOCK, FOR_NOTHING);
        return true;
    case DO_START_TABLE:
    case DO_PAUSE_TABLE:
    case DO_RESUME_TABLE:
    case DO_STOP_TABLE:
        run_tables(c, action);
        return true;
    case DO_FINAL:
        if (!asks_first(c, action, NULL))
            request(c, REQUEST_FINAL, FOR_NOTHING);
        return true;
    case DO_TICK_PRIZE:
        tick_prize(c, action);
        return true;
    case DO_SAVE_PRIZES:
        save_prizes(c);
        return true;
    case DO_SAVE_THROWS:
        room_requests_send(c->requests,
                           &(request_message){.kind = REQUEST_RESULTS, .with_throws = true},
                           FOR_THROWS_FILE);
        return true;
    case DO_CLOSE_ROOM:
        close_room(c, action);
        return true;
    default:
        return apply_to_person(c, action);
    }
}
