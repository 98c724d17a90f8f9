/* What was thrown, and what it won. */
#include "client/present/hud/parts.h"

#define SHOWN_S 4.5f
#define CHAMPION_SHOWN_S 6.0f
#define OWN_TURN_SHOWN_S 2.0f /* then the viewer has to be told to throw */
#define HURRIED_S 1.5f        /* when the next dice are already in the bowl */
#define CELEBRATION_S 5.0f
#define FADE_S 0.3f

static bool is_champion(const throw_result *result)
{
    return result->outcome == THROW_SCORED && result->rank <= RANK_FOUR_REDS;
}

static const char *reward_of(const screen *s, const throw_result *result)
{
    const game_state *game = s->picture->game;
    if (result->outcome != THROW_SCORED)
        return "";
    if (result->game == 0)
        return SAY(FOR_FUN);
    if (game->final)
        return result->takes_title ? SAY(TAKES_LEAD) : "";
    uint16_t prizes[TIER_COUNT] = {0};
    for (int tier = TIER_STRAIGHT; tier < TIER_COUNT; tier++)
        prizes[tier] = result->prizes[tier];
    const char *won = prize_total(prizes) ? FILL(WINS, prizes_words(s, &game->rules, prizes)) : "";
    if (is_champion(result))
        return beside(s, result->takes_title ? SAY(TAKES_TITLE) : SAY(NO_TITLE), won);
    return won[0] || result->rank == RANK_NONE ? won : SAY(NONE_LEFT);
}

hud_throw hud_throw_of(const screen *s, const throw_result *result)
{
    rank_table ranks = s->picture->game->rules.ranks;
    bool scored = result->outcome == THROW_SCORED;
    bool translated = s->spoken != LANGUAGE_CHINESE && scored && result->rank != RANK_NONE;
    uint8_t passed_over = result->origin.passed_over_count;
    hud_throw shown = {
        .shown = true,
        .scored = scored,
        .champion = is_champion(result),
        .opacity = 1,
        .colour = picture_colour_of(s->picture, &result->player.key),
        .heading = "",
        .name = arena_text(s->memory, result->player.name),
        .rank = throw_name(s, result, ranks),
        .traditional = translated ? rank_chinese_name(result->rank, ranks) : "",
        .reward = reward_of(s, result),
        .warning = passed_over > 0 ? FILL(PASSED_OVER_COUNT, passed_over) : "",
    };
    lay_out_dice(result->faces, shown.faces);
    const char *what = beside(s, dice_words(s, shown.faces), shown.rank);
    shown.spoken =
        FILL(LOG_CHAT, shown.name, beside(s, beside(s, what, shown.reward), shown.warning));
    return shown;
}

hud_throw hud_result_of(const screen *s)
{
    const throw_result *result = &s->history->result.result;
    bool own_turn = picture_device_turn(s->picture).slot != SLOT_NONE;
    float shown_s = s->picture->game->rolling ? HURRIED_S
                    : is_champion(result)     ? CHAMPION_SHOWN_S
                    : own_turn                ? OWN_TURN_SHOWN_S
                                              : SHOWN_S;
    float left_s = shown_s - history_result_age_s(s->history, s->picture);
    if (left_s <= 0)
        return (hud_throw){0};
    hud_throw shown = hud_throw_of(s, result);
    shown.opacity = min_f(left_s / FADE_S, 1);
    return shown;
}

float hud_celebration_of(const screen *s)
{
    const throw_result *result = &s->history->result.result;
    const game_state *game = s->picture->game;
    if (!is_champion(result) && !(game->final && game->phase == GAME_OVER))
        return 0;
    return max_f(1 - history_result_age_s(s->history, s->picture) / CELEBRATION_S, 0);
}
