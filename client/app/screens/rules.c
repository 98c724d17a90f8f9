/* The rules card: the ranks, and the choices that this room has made. */
#include "client/app/screens/parts.h"

#include "common/base/memory.h"

enum { RANK_ROW = 28, BULLET_WIDTH = 18, HOUSE_RULES_MAX = 10 };

/* 0 is any other face. */
static const uint8_t examples[RANK_NONE][DICE_COUNT] = {
    {4, 4, 4, 4, 1, 1},
    {4, 4, 4, 4, 4, 4},
    {1, 1, 1, 1, 1, 1},
    {6, 6, 6, 6, 6, 6},
    {4, 4, 4, 4, 4},
    {6, 6, 6, 6, 6},
    {4, 4, 4, 4},
    {1, 2, 3, 4, 5, 6},
    {4, 4, 4},
    {3, 3, 3, 3},
    {4, 4},
    {4},
};

static void rank_row(app_state *app, rect *column, bobing_rank rank, const char *name,
                     const char *count)
{
    bool simple = app->visit.picture.game->rules.ranks == RANKS_SIMPLE;
    if (simple && rank == RANK_SIX_ONES)
        return;
    rect row = rect_cut_top(column, RANK_ROW, 0);
    dice_draw(&app->canvas, rect_inset(rect_cut_left(&row, 160, 12), 0, 3),
              simple && rank == RANK_GOLD_FLOWER ? (const uint8_t[]){4, 4, 4, 4, 2, 2}
                                                 : examples[rank]);
    row.w -= GAP + label_draw(&app->canvas, row, count, aligned(STYLE_NOTE, ALIGN_RIGHT));
    label_draw(&app->canvas, row, name, STYLE_BODY);
}

static void ranks_draw(app_state *app, rect column)
{
    const game_rules *rules = &app->visit.picture.game->rules;
    const char *label = rules->prize_labels[TIER_CHAMPION];
    label_draw(&app->canvas, rect_cut_top(&column, 24, 2),
               label[0] ? FILL(BESIDE, SAY(RULES_CHAMPIONS), label) : SAY(RULES_CHAMPIONS),
               STYLE_HEADING);
    for (int rank = 0; rank <= RANK_FOUR_REDS; rank++)
        rank_row(app, &column, rank, rank_name(app, rank), "");
    column.y += 12;
    label_draw(&app->canvas, rect_cut_top(&column, 24, 2), SAY(RULES_PRIZES), STYLE_HEADING);
    for (int tier = TIER_STRAIGHT; tier < TIER_COUNT; tier++) {
        char count[16];
        snprintf(count, sizeof count, "× %u", rules->prize_counts[tier]);
        rank_row(app, &column, tier_rank(tier), prize_name(app, tier).text, count);
    }
}

static int list_house_rules(const app_state *app, sentence lines[HOUSE_RULES_MAX])
{
    const game_rules *rules = &app->visit.picture.game->rules;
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
    int count = 0;
    for (; count < (int)COUNT_OF(chosen); count++)
        lines[count] = phrase_fill(app->spoken, chosen[count], rules->turn_s);
    if (rules->time_limit_s > 0)
        lines[count++] =
            phrase_fill(app->spoken, TEXT_RULE_TIME_LIMIT, phrase_clock(rules->time_limit_s).text);
    return count;
}

static void house_rules_draw(app_state *app, rect column)
{
    canvas *c = &app->canvas;
    label_draw(c, rect_cut_top(&column, 24, 4), SAY(RULES_HOUSE), STYLE_HEADING);
    sentence lines[HOUSE_RULES_MAX];
    int count = list_house_rules(app, lines);
    float width = column.w - BULLET_WIDTH - MARGIN, height = 0;
    for (int i = 0; i < count; i++)
        height += paragraph_height(c, lines[i].text, width, STYLE_SMALL) + GAP;

    rect list = ui_scroll_begin(&app->ui, &app->pages.scroll, column, height);
    for (int i = 0; i < count; i++) {
        canvas_shape(c, (rect){list.x, list.y + 6, 8, 8}, SHAPE_DIAMOND, COLOUR_RED);
        rect text = {list.x + BULLET_WIDTH, list.y, width, 0};
        list.y += paragraph_draw(c, text, lines[i].text, STYLE_SMALL) + GAP;
    }
    ui_scroll_end(&app->ui, &app->pages.scroll);
}

void rules_page(app_state *app)
{
    dialog d = dialog_begin(app, SAY(RULES_TITLE), 850, 546);
    rect_cut_top(&d.content, paragraph_draw(&app->canvas, d.content, SAY(RULES_INTRO), STYLE_BODY),
                 12);
    ranks_draw(app, rect_column(d.content, 0, 2, 32));
    house_rules_draw(app, rect_column(d.content, 1, 2, 32));
    dialog_end(app, d);
}
