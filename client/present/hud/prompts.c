/* What the player can do now. */
#include "client/present/hud/parts.h"

#include <assert.h>

static void add(hud *out, ui_action action, const char *label, bool urged)
{
    assert(out->prompt_count < HUD_PROMPTS_MAX);
    out->prompts[out->prompt_count++] = (hud_prompt){action, label, urged};
}

static bool final_is_on(const room_picture *picture)
{
    return picture->summaries[0].final && picture->summaries[0].phase != GAME_OVER;
}

hud_prompt hud_game_prompt(const screen *s)
{
    const game_state *game = s->picture->own_game;
    if (!game || (s->picture->evening->host_runs_games && !screen_has(s, NEEDS_ADMIN)))
        return (hud_prompt){0};
    if (final_is_on(s->picture) && !game->final)
        return (hud_prompt){0};
    const char *label = game->phase == GAME_PLAYING  ? SAY(PAUSE_GAME)
                        : game->phase == GAME_PAUSED ? SAY(RESUME_GAME)
                                                     : SAY(START_GAME);
    return (hud_prompt){ACT(GAME, 0), label,
                        game->phase == GAME_IDLE || game->phase == GAME_PAUSED};
}

uint8_t hud_offered_table(const screen *s)
{
    const room_picture *picture = s->picture;
    uint8_t nearest = picture_nearest_table(picture, picture->self);
    if (s->camera.watching)
        return picture->viewed_table;
    /* Nobody has chosen the table that they happen to start beside. */
    if (s->has_walked && picture_at_bowl(picture, picture->self, nearest))
        return nearest;
    return picture_has_bowl(picture, s->linked_table) ? s->linked_table : TABLE_NONE;
}

static void add_seat_prompt(const screen *s, hud *out)
{
    uint8_t table = hud_offered_table(s);
    if (table == TABLE_NONE || s->picture->layout->count == 1)
        add(out, ACT(SEAT, -1), SAY(SIT), true);
    else
        add(out, ACT(SEAT, table), FILL(SIT_AT, table + 1u), true);
}

static void add_standing_prompts(const screen *s, hud *out)
{
    const room_picture *picture = s->picture;
    if (final_is_on(picture))
        return;
    if (picture_has_bowl(picture, 0))
        add_seat_prompt(s, out);
    if (picture->layout->count > 1)
        add(out, OPEN(TABLES), SAY(CHOOSE_TABLE), false);
    if (s->has_walked && picture_at_bowl(picture, picture->self, picture->viewed_table) &&
        !game_in_progress(picture->game))
        add(out, ACT(THROW, 0), SAY(THROW_FOR_FUN), false);
    add(out, OPEN(RULES), SAY(CONTROL_RULES), false);
}

/* During a game, pausing and standing up are in the menu: there no thumb meets them by chance. */
static void add_seated_prompts(const screen *s, hud *out)
{
    const room_picture *picture = s->picture;
    const game_state *game = picture->own_game;
    if (picture->viewed_table != picture->own_table) {
        add(out, ACT(WATCH, -1), SAY(BACK_TO_OWN_TABLE), false);
        return;
    }
    if (!game || game->phase == GAME_PLAYING)
        return;
    hud_prompt prompt = hud_game_prompt(s);
    if (prompt.label)
        add(out, prompt.action, prompt.label, prompt.urged);
    if (game->phase == GAME_IDLE && !game->rolling &&
        picture_at_bowl(picture, picture->self, picture->own_table))
        add(out, ACT(THROW, 0), SAY(THROW_FOR_FUN), false);
    add(out, ACT(STAND, 0), SAY(STAND), false);
}

void hud_add_prompts(const screen *s, hud *out)
{
    const room_picture *picture = s->picture;
    if (s->replaying) {
        add(out, ACT(BACK, 0), SAY(BACK), false);
        return;
    }
    if (s->projector || !screen_has(s, NEEDS_AVATAR))
        return;
    device_turn turn = picture_device_turn(picture);
    if (turn.table == picture->viewed_table) {
        if (!picture->game->rolling && !picture->game->throw_waiting)
            add(out, ACT(THROW, 0),
                turn.slot == picture->self
                    ? SAY(THROW)
                    : FILL(THROW_FOR_GUEST, picture->roster[turn.slot].player.name),
                true);
    } else if (picture->own_table == TABLE_NONE) {
        add_standing_prompts(s, out);
    } else {
        add_seated_prompts(s, out);
    }
    const game_state *game = picture->game;
    bool played = game->final || picture->own_table == picture->viewed_table;
    if (game->phase == GAME_OVER && played && panel_can_open(s, PANEL_POSTER))
        add(out, OPEN(POSTER), SAY(MY_POSTER), false);
}
