/* Down the right of the screen: the prizes left, the champion, and each seat's winnings. */
#include "client/app/screens/parts.h"

#include "client/app/commands.h"
#include "common/base/memory.h"

enum { LINE = 22, HEADING = 26, INSET_X = 14, INSET_Y = 8, DICE_HEIGHT = 26 };

/* Cuts a card from the top of *space, and returns what lies under its heading. */
static rect card_begin(app_state *app, rect *space, const char *heading, float height)
{
    rect card = rect_cut_top(space, HEADING + height + 2 * INSET_Y, GAP);
    panel_draw(&app->canvas, card, COLOUR_GLASS);
    rect inside = rect_inset(card, INSET_X, INSET_Y);
    label_draw(&app->canvas, rect_cut_top(&inside, HEADING - 2, 0), heading, STYLE_HEADING);
    return inside;
}

static void count_draw(canvas *c, rect *line, unsigned count)
{
    char text[16];
    snprintf(text, sizeof text, "%u", count);
    line->w -= 6 + label_draw(c, *line, text,
                              (text_style){14, count ? COLOUR_TEXT : COLOUR_FAINT, ALIGN_RIGHT});
}

static void prizes_draw(app_state *app, rect *space)
{
    const game_state *game = app->visit.picture.game;
    rect inside = card_begin(app, space, SAY(PRIZES_LEFT), (TIER_COUNT - 1) * LINE);
    for (int tier = TIER_STRAIGHT; tier < TIER_COUNT; tier++) {
        rect line = rect_cut_top(&inside, LINE, 0);
        bool left = game->prizes_left[tier] > 0;
        /* As with real mooncakes, a higher rank wins a larger one. */
        float size = 21 - 2.0f * tier;
        canvas_shape(&app->canvas, rect_centre(rect_cut_left(&line, 19, GAP), size, size),
                     SHAPE_MOONCAKE, left ? 0xe2a54cffu : COLOUR_FAINT);
        count_draw(&app->canvas, &line, game->prizes_left[tier]);
        label_draw(&app->canvas, line, prize_name(app, tier).text,
                   coloured(STYLE_SMALL, left ? COLOUR_TEXT : COLOUR_FAINT));
    }
}

static void throw_card(app_state *app, rect *space, const char *heading,
                       const player_identity *player, const uint8_t faces[DICE_COUNT])
{
    rect inside = card_begin(app, space, heading, LINE + DICE_HEIGHT + 4);
    player_draw(&app->canvas, rect_cut_top(&inside, LINE, 3), &player->key, player->name,
                STYLE_SMALL);
    dice_draw_sorted(&app->canvas, rect_cut_top(&inside, DICE_HEIGHT, 0), faces);
}

static void champion_draw(app_state *app, rect *space)
{
    const game_state *game = app->visit.picture.game;
    if (game->champion == SEAT_NONE) {
        label_draw(&app->canvas, card_begin(app, space, SAY(TO_BEAT), LINE), SAY(NO_CHAMPION),
                   STYLE_NOTE);
        return;
    }
    const game_seat *seat = &game->seats[game->champion];
    throw_card(app, space, SAY(TO_BEAT), &seat->player, seat->champion_faces);
}

static void seat_draw(app_state *app, rect line, uint8_t index)
{
    canvas *c = &app->canvas;
    const game_state *game = app->visit.picture.game;
    const game_seat *seat = &game->seats[index];
    if (index == game->turn)
        canvas_fill(c, rect_inset(line, -6, 0), 6, COLOUR_EDGE);
    unsigned prizes = 0;
    for (int tier = 0; tier < TIER_COUNT; tier++)
        prizes += seat->prizes[tier];
    if (game->phase != GAME_IDLE)
        count_draw(c, &line, prizes);
    if (index == game->champion)
        canvas_shape(c, rect_centre(rect_cut_right(&line, 16, 4), 15, 13), SHAPE_CROWN,
                     COLOUR_GOLD);
    rgba colour = seat->slot == SLOT_NONE                 ? COLOUR_FAINT
                  : seat->slot == app->visit.picture.self ? COLOUR_GOLD
                                                          : COLOUR_TEXT;
    player_draw(c, line, &seat->player.key, seat->player.name, coloured(STYLE_SMALL, colour));
}

/* When they do not all fit, the list runs on from whoever is throwing. */
static void seats_draw(app_state *app, rect *space)
{
    const game_state *game = app->visit.picture.game;
    int fitting = (int)((space->h - HEADING - 2 * INSET_Y) / LINE), count = game->seat_count;
    int shown = count <= fitting ? count : fitting - 1;
    if (shown <= 0)
        return;
    rect inside = card_begin(app, space, SAY(AT_THE_TABLE), MIN(count, fitting) * LINE);
    int first = shown < count && game->turn != SEAT_NONE ? game->turn : 0;
    for (int i = 0; i < shown; i++)
        seat_draw(app, rect_cut_top(&inside, LINE, 0), (uint8_t)((first + i) % count));
    if (shown < count)
        label_draw(&app->canvas, rect_cut_top(&inside, LINE, 0), FILL(MORE, count - shown),
                   STYLE_NOTE);
}

void scoreboard_draw(app_state *app, rect space, rect banner)
{
    const game_state *game = app->visit.picture.game;
    if (commands_game_action(game) != ACTION_GAME_START) {
        prizes_draw(app, &space);
        champion_draw(app, &space);
    }
    const throw_result *last = &app->visit.result;
    bool scored = app->visit.has_result && last->outcome == THROW_SCORED;
    rect corner = rect_cut_bottom(&space, HEADING + LINE + DICE_HEIGHT + 4 + 2 * INSET_Y, GAP);
    if (scored && !rect_overlaps(corner, banner))
        throw_card(app, &corner,
                   last->rank == RANK_NONE
                       ? SAY(LAST_THROW)
                       : FILL(BESIDE, SAY(LAST_THROW), rank_name(app, last->rank)),
                   &last->player, last->faces);
    seats_draw(app, &space);
}
