/* The middle of the screen during play: whose turn it is, and what they threw. */
#include "client/app/screens/parts.h"

#include "client/app/commands.h"

enum { BANNER_WIDTH = 400, HURRY_S = 5 };
enum { RESULT_WIDTH = 680, RESULT_HEIGHT = 94, RESULT_DICE_WIDTH = 290 };
#define RESULT_SHOWN_S 4.5f
#define RESULT_HURRIED_S 1.2f /* when the next dice are already in the bowl */
#define FADE_S 0.3f

static float seconds_until(const room_picture *picture, uint32_t tick)
{
    const game_state *game = picture->game;
    uint32_t now = game->phase == GAME_PAUSED ? game->paused_tick : picture->poses->tick;
    return max_f((int32_t)(tick - now) * TICK_S, 0);
}

static sentence turn_headline(const app_state *app)
{
    const game_state *game = app->visit.picture.game;
    if (game->rolling)
        return phrase_fill(app->spoken, TEXT_THROWING, game->throw.player.name);
    if (game->phase == GAME_PAUSED || game->turn == SEAT_NONE)
        return phrase_fill(app->spoken, game->phase == GAME_PAUSED ? TEXT_PAUSED : TEXT_WAITING);
    return phrase_fill(app->spoken,
                       visit_is_own_turn(&app->visit) ? TEXT_YOUR_TURN : TEXT_THEIR_TURN,
                       game->seats[game->turn].player.name);
}

static sentence turn_footnote(const app_state *app)
{
    const room_picture *picture = &app->visit.picture;
    const game_state *game = picture->game;
    uint8_t seat = visit_seat_of(&app->visit, picture->self);
    if (seat != SEAT_NONE && !game->seats[seat].in_round)
        return phrase_fill(app->spoken, TEXT_NEXT_ROUND);
    sentence round = phrase_fill(app->spoken, TEXT_LAP_ORDINARY + game->lap, game->round);
    if (game->game_ends_tick == 0 || game->lap != LAP_ORDINARY)
        return round;
    return phrase_fill(app->spoken, TEXT_TIME_LEFT, round.text,
                       phrase_clock(seconds_until(picture, game->game_ends_tick)).text);
}

static void turn_draw(app_state *app, rect *space)
{
    canvas *c = &app->canvas;
    const room_picture *picture = &app->visit.picture;
    const game_state *game = picture->game;
    bool own = visit_is_own_turn(&app->visit) && !game->rolling;
    rect card = rect_centre(rect_cut_top(space, 70, GAP), BANNER_WIDTH, 70);
    panel_draw(c, card, own ? 0xa82a24e8u : COLOUR_GLASS);
    rect inside = rect_inset(card, 18, 8);
    label_draw(c, rect_cut_top(&inside, 28, 0), turn_headline(app).text,
               (text_style){20, COLOUR_TEXT, ALIGN_CENTRE, own});
    rect line = rect_cut_top(&inside, 18, 4);
    text_style note = {13, own ? COLOUR_TEXT : COLOUR_MUTED};
    bool timed = game->turn_ends_tick != 0 && game->rules.turn_s > 0 && !game->rolling;
    label_draw(c, line, turn_footnote(app).text, aligned(note, timed ? ALIGN_LEFT : ALIGN_CENTRE));
    if (!timed)
        return;
    float left_s = min_f(seconds_until(picture, game->turn_ends_tick), game->rules.turn_s);
    label_draw(c, line, FILL(SECONDS, (unsigned)ceilf(left_s)), aligned(note, ALIGN_RIGHT));
    meter_draw(c, inside, left_s / game->rules.turn_s,
               left_s < HURRY_S ? COLOUR_ALERT : COLOUR_GOLD);
}

static sentence result_reward(const app_state *app, const throw_result *result)
{
    if (result->game == 0)
        return phrase_fill(app->spoken, TEXT_FOR_FUN);
    sentence won = {{0}};
    for (int tier = TIER_STRAIGHT; tier < TIER_COUNT; tier++) {
        if (result->prizes[tier] == 0)
            continue;
        const char *label = app->visit.picture.game->rules.prize_labels[tier];
        sentence prize = phrase_fill(app->spoken, TEXT_PRIZE, result->prizes[tier],
                                     label[0] ? label : tier_name(app, tier));
        won = won.text[0] ? phrase_fill(app->spoken, TEXT_AND, won.text, prize.text) : prize;
    }
    if (won.text[0])
        won = phrase_fill(app->spoken, TEXT_WINS, won.text);
    if (result->rank <= RANK_FOUR_REDS)
        return phrase_fill(app->spoken, won.text[0] ? TEXT_BESIDE : TEXT_ALONE,
                           result->takes_title ? SAY(TAKES_TITLE) : SAY(NO_TITLE), won.text);
    return won.text[0] || result->rank == RANK_NONE ? won
                                                    : phrase_fill(app->spoken, TEXT_NONE_LEFT);
}

/* In English the traditional name stands beside the translation. */
static void rank_draw(app_state *app, rect line, bobing_rank rank)
{
    bool both = app->spoken == LANGUAGE_ENGLISH && app->has_chinese_font && rank != RANK_NONE;
    sentence words = phrase_fill(app->spoken, both ? TEXT_BESIDE : TEXT_ALONE, rank_name(app, rank),
                                 rank_chinese_name(rank, app->visit.picture.game->rules.ranks));
    text_style style = {36, rank == RANK_NONE ? COLOUR_MUTED : COLOUR_GOLD, ALIGN_CENTRE, true};
    while (style.size > 20 && label_width(&app->canvas, words.text, style) > line.w)
        style.size -= 4;
    label_draw(&app->canvas, line, words.text, style);
}

/* Wide and low, to leave the dice in the bowl in sight. */
static rect result_draw(app_state *app, rect *space, float left_s)
{
    canvas *c = &app->canvas;
    const throw_result *result = &app->visit.result;
    bool scored = result->outcome == THROW_SCORED;
    rect card = rect_centre(rect_cut_bottom(space, RESULT_HEIGHT, GAP),
                            scored ? RESULT_WIDTH : BANNER_WIDTH, RESULT_HEIGHT);
    c->opacity = left_s / FADE_S;
    if (scored && result->rank <= RANK_FOUR_REDS)
        canvas_shape(c, rect_inset(card, -180, -130), SHAPE_GLOW, COLOUR_GOLD);
    panel_draw(c, card, COLOUR_PANEL);
    rect right = rect_inset(card, 18, 9);
    rect left = scored ? rect_cut_left(&right, RESULT_DICE_WIDTH, MARGIN) : right;
    label_draw(c, rect_cut_top(&left, 24, 2), result->player.name,
               aligned(STYLE_BODY, ALIGN_CENTRE));
    if (scored) {
        dice_draw_sorted(c, left, result->faces);
        sentence reward = result_reward(app, result);
        if (reward.text[0])
            label_draw(c, rect_cut_bottom(&right, 24, 0), reward.text,
                       (text_style){15, COLOUR_JADE, ALIGN_CENTRE});
        rank_draw(app, right, result->rank);
    } else {
        label_draw(c, left,
                   phrase_text(app->spoken, TEXT_OUTCOME_OUT + result->outcome - THROW_OUT),
                   (text_style){20, COLOUR_ALERT, ALIGN_CENTRE});
    }
    c->opacity = 1;
    return card;
}

void turn_banner_draw(app_state *app, rect space)
{
    if (commands_game_action(app->visit.picture.game) != ACTION_GAME_START)
        turn_draw(app, &space);
}

rect result_banner_draw(app_state *app, rect *space)
{
    float shown_s = app->visit.picture.game->rolling ? RESULT_HURRIED_S : RESULT_SHOWN_S;
    float left_s = shown_s - visit_result_age_s(&app->visit);
    return left_s > 0 ? result_draw(app, space, left_s) : (rect){0};
}
