/* The ranks, and the choices that this room has made. */
#include "client/present/nodes.h"

#include "common/base/memory.h"

/* 0 is any other face. */
static const uint8_t examples[RANK_NONE][DICE_COUNT] = {
    [RANK_GOLD_FLOWER] = {4, 4, 4, 4, 1, 1},
    [RANK_SIX_REDS] = {4, 4, 4, 4, 4, 4},
    [RANK_SIX_ONES] = {1, 1, 1, 1, 1, 1},
    [RANK_SIX_BLACKS] = {6, 6, 6, 6, 6, 6},
    [RANK_FIVE_REDS] = {4, 4, 4, 4, 4},
    [RANK_FIVE_ALIKE] = {6, 6, 6, 6, 6},
    [RANK_FOUR_REDS] = {4, 4, 4, 4},
    [RANK_STRAIGHT] = {1, 2, 3, 4, 5, 6},
    [RANK_THREE_REDS] = {4, 4, 4},
    [RANK_FOUR_ALIKE] = {3, 3, 3, 3},
    [RANK_TWO_REDS] = {4, 4},
    [RANK_ONE_RED] = {4},
};

static panel_node *add_rank(const screen *s, panel_node *table, const game_rules *rules,
                            bobing_rank rank, const char *name)
{
    bool twos = rules->ranks == RANKS_SIMPLE && rank == RANK_GOLD_FLOWER;
    panel_node *row = add_table_row(s, table, ACT(NOTHING, 0));
    add_dice(s, row, twos ? (const uint8_t[]){4, 4, 4, 4, 2, 2} : examples[rank]);
    add_text(s, row, name, TONE_PLAIN);
    return row;
}

static void add_ranks(const screen *s, panel_node *column, const game_rules *rules)
{
    add_node(s, column, NODE_HEADING,
             beside(s, SAY(RULES_CHAMPIONS), rules->prize_labels[TIER_CHAMPION]));
    panel_node *table = add_node(s, column, NODE_TABLE, "");
    for (int rank = 0; rank <= RANK_FOUR_REDS; rank++)
        if (rules->ranks != RANKS_SIMPLE || rank != RANK_SIX_ONES)
            add_rank(s, table, rules, rank, rank_name(s, rank, rules->ranks));
    add_node(s, column, NODE_HEADING, SAY(RULES_PRIZES));
    table = add_node(s, column, NODE_TABLE, "");
    for (int tier = TIER_STRAIGHT; tier < TIER_COUNT; tier++) {
        panel_node *row = add_rank(s, table, rules, tier_rank(tier), prize_name(s, rules, tier));
        add_text(s, row, FILL(TIMES, rules->prize_counts[tier]), TONE_QUIET)->weight = 0.4f;
    }
}

static void add_house_rules(const screen *s, panel_node *column, const game_rules *rules)
{
    const phrase chosen[] = {
        rules->ranks == RANKS_SIMPLE ? TEXT_RULE_SIMPLE : TEXT_RULE_XIAMEN,
        rules->five_alike_by_face ? TEXT_RULE_TIE_FACE : TEXT_RULE_TIE_SPARE,
        rules->best_champion_stays ? TEXT_RULE_BEST : TEXT_RULE_LATEST,
        rules->carry ? TEXT_RULE_CARRY : TEXT_RULE_NO_CARRY,
        rules->sweep ? TEXT_RULE_SWEEP : TEXT_RULE_NO_SWEEP,
        rules->out_loses_next_turn ? TEXT_RULE_OUT_NEXT : TEXT_RULE_OUT_TURN,
        rules->turn_s == 0   ? TEXT_RULE_NO_TIMER
        : rules->timer_skips ? TEXT_RULE_TIMER_SKIPS
                             : TEXT_RULE_TIMER_THROWS,
        rules->end_without_champion ? TEXT_RULE_END_ANYWAY : TEXT_RULE_END_PLAY_ON,
    };
    add_node(s, column, NODE_HEADING, SAY(RULES_HOUSE));
    for (size_t i = 0; i < COUNT_OF(chosen); i++)
        add_text(s, column, fill(s, chosen[i], rules->turn_s), TONE_PLAIN);
    if (rules->time_limit_s > 0)
        add_text(s, column, FILL(RULE_TIME_LIMIT, phrase_clock(rules->time_limit_s).text),
                 TONE_PLAIN);
    if (s->picture->layout->count == 1)
        return;
    add_node(s, column, NODE_HEADING, SAY(FINAL));
    add_text(s, column,
             rules->final == FINAL_ROUNDS ? FILL(RULE_FINAL_ROUNDS, game_final_rounds(rules))
                                          : SAY(RULE_FINAL_FIRST),
             TONE_PLAIN);
}

void rules_panel(const screen *s, panel *out)
{
    const game_state *game = s->picture->game;
    const game_rules *rules =
        game_in_progress(game) && !game->final ? &game->rules : &s->picture->evening->rules;
    out->title = SAY(RULES_TITLE);
    out->place = PLACE_WIDE;
    add_text(s, out->body, SAY(RULES_INTRO), TONE_PLAIN);
    panel_node *halves = add_node(s, out->body, NODE_ROW, "");
    add_ranks(s, add_node(s, halves, NODE_COLUMN, ""), rules);
    add_house_rules(s, add_node(s, halves, NODE_COLUMN, ""), rules);
}
