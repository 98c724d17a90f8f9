/* Sitting, throwing, talking, and looking after guests. */
#include "client/controller/actions/actions.h"

#include "client/present/picture_query.h"
#include "client/present/wording.h"
#include "common/base/text.h"

/* Done for that slot: the viewer's, or one of their guests'. */
static void act_for(const action_context *c, uint16_t slot, action_message action)
{
    const screen *s = c->screen;
    action.for_guest = slot != s->picture->self;
    action.guest_slot = action.for_guest ? slot : 0;
    if (!session_send_action(c->session, &action))
        outbox_toast(c->outbox, SAY(NOT_CONNECTED), TONE_ALERT);
}

static void act(const action_context *c, action_message action)
{
    act_for(c, c->screen->picture->self, action);
    navigation_close(c->navigation);
}

static void take_seat(const action_context *c, int32_t table)
{
    if (!screen_has(c->screen, NEEDS_NEW_ROOM))
        act(c, (action_message){ACTION_SIT});
    else if (table < TABLES_MAX)
        act(c, (action_message){ACTION_SEAT, .table = table < 0 ? hud_offered_table(c->screen)
                                                                : (uint8_t)table});
}

static void run_game(const action_context *c)
{
    const room_picture *picture = c->screen->picture;
    uint8_t phase = (picture->own_game ? picture->own_game : picture->game)->phase;
    int step = phase == GAME_PLAYING ? 1 : phase == GAME_PAUSED ? 2 : 0;
    static const uint8_t actions[] = {ACTION_GAME_START, ACTION_GAME_PAUSE, ACTION_GAME_RESUME};
    static const uint8_t orders[] = {REQUEST_GAME_START, REQUEST_GAME_PAUSE, REQUEST_GAME_RESUME};
    if (!picture->evening->host_runs_games || !screen_has(c->screen, NEEDS_ADMIN) ||
        !picture->own_game) {
        act(c, (action_message){actions[step]});
        return;
    }
    room_requests_send(c->requests,
                       &(request_message){.kind = orders[step], .table = picture->own_table},
                       FOR_NOTHING);
    navigation_close(c->navigation);
}

static void throw_dice(const action_context *c, double strength)
{
    const room_picture *picture = c->screen->picture;
    uint16_t slot = picture_device_turn(picture).slot;
    strength = strength > 0 ? fmin(strength, 1) : 0;
    act_for(c, slot == SLOT_NONE ? picture->self : slot,
            (action_message){ACTION_THROW, (uint16_t)lround(strength * STRENGTH_FULL)});
}

static void change_look(const action_context *c, ui_action action)
{
    const screen *s = c->screen;
    uint16_t slot = picture_own_slot(s->picture, s->at.kind == PANEL_LOOK ? s->at.pick : 0);
    player_look look = s->picture->roster[slot].look;
    if (action.kind == DO_FIGURE && action.index >= 0 && action.index < FIGURE_COUNT)
        look.figure = (uint8_t)action.index;
    else if (action.kind == DO_COLOUR && action.index >= 1 && action.index <= COLOURS)
        look.colour = (uint8_t)action.index;
    else
        return;
    act_for(c, slot, (action_message){ACTION_LOOK, .look = look});
}

/* What came with the action, or else what is in the draft. False if that is blank. */
static bool entered(const action_context *c, ui_action action, draft_field field,
                    char text[CHAT_BYTES])
{
    const char *typed = action.text && action.text[0] ? action.text : c->drafts->text[field];
    text_clean(text, CHAT_BYTES, typed, strlen(typed));
    text_trim(text);
    return text[0];
}

static void chat(const action_context *c, ui_action action)
{
    const screen *s = c->screen;
    char text[CHAT_BYTES];
    if (entered(c, action, DRAFT_CHAT, text) && !session_chat(c->session, text)) {
        outbox_toast(c->outbox, SAY(CHAT_UNSENT), TONE_ALERT);
        return;
    }
    drafts_clear(c->drafts, DRAFT_CHAT);
    if (s->at.kind == PANEL_CHAT)
        navigation_close(c->navigation);
}

static void add_guest(const action_context *c, ui_action action)
{
    const room_picture *picture = c->screen->picture;
    request_message request = {.kind = REQUEST_ADD_GUEST};
    if (!entered(c, action, DRAFT_GUEST_NAME, request.text))
        return;
    /* Each gets another figure, so that a family is not all rabbits. */
    request.look.figure = (uint8_t)(picture_player_count(picture) % FIGURE_COUNT);
    room_requests_send(c->requests, &request, FOR_NOTHING);
    drafts_clear(c->drafts, DRAFT_GUEST_NAME);
}

static void claim_seat(const action_context *c, ui_action action)
{
    request_message request = {.kind = REQUEST_CLAIM_SEAT};
    if (entered(c, action, DRAFT_SEAT_CODE, request.text))
        room_requests_send(c->requests, &request, FOR_SEAT);
}

static void act_on_own_slot(const action_context *c, ui_action action)
{
    const room_picture *picture = c->screen->picture;
    uint16_t slot = (uint16_t)action.index;
    if (action.index != slot || !picture_is_own(picture, slot))
        return;
    const player_identity *player = &picture->roster[slot].player;
    if (action.kind == DO_SEAT_CODE)
        room_requests_ask_seat_code(c->requests, picture, slot);
    else if (slot != picture->self && !asks_first(c, action, player))
        room_requests_send_about(c->requests, (request_message){.kind = REQUEST_REMOVE_GUEST},
                                 &c->screen->other.key, FOR_NOTHING);
}

static bool apply_new_action(const action_context *c, ui_action action)
{
    switch (action.kind) {
    case DO_CHEER:
        if (action.index >= 0 && action.index < CHEER_COUNT)
            act(c, (action_message){ACTION_CHEER, .table = c->screen->picture->viewed_table,
                                    .cheer = (uint8_t)action.index});
        return true;
    case DO_FIGURE:
    case DO_COLOUR:
        change_look(c, action);
        return true;
    case DO_ADD_GUEST:
        add_guest(c, action);
        return true;
    case DO_CLAIM_SEAT:
        claim_seat(c, action);
        return true;
    case DO_SEAT_CODE:
    case DO_REMOVE_GUEST:
        act_on_own_slot(c, action);
        return true;
    default:
        return false;
    }
}

bool apply_player_action(const action_context *c, ui_action action)
{
    if (action.kind == DO_CHAT && c->session) {
        chat(c, action);
        return true;
    }
    if (!screen_has(c->screen, NEEDS_AVATAR))
        return false;
    switch (action.kind) {
    case DO_SEAT:
        take_seat(c, action.index);
        return true;
    case DO_STAND:
    case DO_PUT_BACK:
        act(c, (action_message){action.kind == DO_STAND ? ACTION_STAND : ACTION_RESPAWN});
        return true;
    case DO_GAME:
        run_game(c);
        return true;
    case DO_THROW:
        throw_dice(c, action.number);
        return true;
    default:
        return screen_has(c->screen, NEEDS_NEW_ROOM) && apply_new_action(c, action);
    }
}
