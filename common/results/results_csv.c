/* Tables in the dialect that Excel opens by a double click: UTF-8
 * behind a byte-order mark, commas, and CRLF. */
#include "common/results/results_export.h"

#include "common/base/text.h"

#include <stdlib.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* What a spreadsheet may skip before it looks for a formula. */
static bool is_skipped(uint32_t code)
{
    return code == ' ' || code == '"' || code == 0xa0 || code == 0x3000 || code == 0xfeff ||
           (code >= 0x2000 && code <= 0x200d);
}

/* Spreadsheets in Chinese and Japanese also take the full-width signs for a formula. */
static bool starts_formula(const char *text)
{
    enum { FULL_WIDTH_SHIFT = 0xfee0 };
    size_t size = strlen(text), at = 0;
    uint32_t code = ' ';
    while (at < size && is_skipped(code))
        code = utf8_next(text, size, &at);
    if (code > FULL_WIDTH_SHIFT)
        code -= FULL_WIDTH_SHIFT;
    return code == '=' || code == '+' || code == '-' || code == '@';
}

/* Where the list separator is a semicolon, Excel starts a new cell at one, quotes or not. */
static void write_text(byte_buffer *out, const char *before, const char *text)
{
    bytes_printf(out, "%s\"", before);
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == ';') && starts_formula(at))
            bytes_append(out, "'", 1);
        if (*at == '"')
            bytes_append(out, "\"", 1);
        bytes_append(out, at, 1);
    }
    bytes_append(out, "\"", 1);
}

/* Spaces keep the faces from being read as one number. */
static void write_roll(byte_buffer *out, const uint8_t faces[DICE_COUNT], bobing_rank rank,
                       rank_table ranks)
{
    if (!faces[0]) {
        bytes_printf(out, ",,,");
        return;
    }
    for (uint32_t i = 0; i < DICE_COUNT; i++)
        bytes_printf(out, "%c%u", i == 0 ? ',' : ' ', faces[i]);
    bytes_printf(out, ",%s,%s", rank_ids[rank], rank_chinese_name(rank, ranks));
}

/* `game` is NULL for a throw for fun. */
static void write_prizes(byte_buffer *out, const uint16_t counts[TIER_COUNT],
                         const results_game *game)
{
    byte_buffer names = {0};
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++) {
        const char *label = game ? game->rules.prize_labels[tier] : "";
        if (counts[tier] > 0)
            bytes_printf(&names, "%s%s ×%u", names.size > 0 ? ", " : "",
                         *label ? label : rank_chinese_name(tier_rank(tier), RANKS_XIAMEN),
                         counts[tier]);
    }
    write_text(out, ",", names.size > 0 ? (const char *)names.data : "");
    bytes_free(&names);
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++)
        bytes_printf(out, ",%u", counts[tier]);
}

static void write_game(byte_buffer *out, uint8_t table, const results_game *game)
{
    char code[GAME_CODE_TEXT_BYTES] = "";
    if (game)
        game_code_format(&game->tally.code, code);
    bytes_printf(out, ",%u,%s,%s", table + 1, game && game->final ? "yes" : "", code);
}

static void write_throw(byte_buffer *out, const results *list, const results_throw *throw)
{
    const throw_result *result = &throw->result;
    const results_game *game = results_find_game(list, result->table, result->game);
    char clock[RESULTS_CLOCK_BYTES] = "";
    if (!throw->carried)
        results_clock(throw->tick - results_first_tick(list), clock);
    /* Excel hides the hours of a time that has a fraction. */
    bytes_printf(out, "throw,%u,%.*s,", result->game, (int)strcspn(clock, "."), clock);
    write_text(out, ",", result->player.name);
    bytes_printf(out, ",%s", throw_outcome_ids[result->outcome]);
    write_roll(out, result->faces, result->rank, throw->ranks);
    uint16_t counts[TIER_COUNT];
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++)
        counts[tier] = result->prizes[tier];
    write_prizes(out, counts, game);
    write_game(out, result->table, game);
    bytes_printf(out, ",%s,%u,%u,%s\r\n", result->takes_title ? "yes" : "",
                 result->origin.witness_count, result->origin.passed_over_count,
                 throw->carried ? "yes" : "");
}

static void write_standing(byte_buffer *out, const results_game *game, const results_standing *row)
{
    results_roll shown = row->champion || game->final ? row->claim : (results_roll){0};
    bytes_printf(out, "standing,%u,,%u", game->number, row->place);
    write_text(out, ",", row->player.name);
    bytes_printf(out, ",%s", row->champion ? "champion" : "");
    write_roll(out, shown.faces, shown.rank, game->rules.ranks);
    write_prizes(out, row->prizes, game);
    write_game(out, game->table, game);
    bytes_printf(out, ",,,,\r\n");
}

void results_write_csv(const results *list, byte_buffer *out)
{
    bytes_printf(out,
                 BYTE_ORDER_MARK "row,game,time,place,player,outcome,faces,rank,rank_name,prizes");
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++)
        bytes_printf(out, ",%s", tier_ids[tier]);
    bytes_printf(out, ",table,final,code,takes_title,witnesses,passed_over,carried\r\n");

    uint32_t count;
    const results_throw *throws = results_throws(list, &count);
    for (uint32_t i = 0; i < count; i++)
        write_throw(out, list, &throws[i]);
    const results_game *games = results_games(list, &count);
    for (uint32_t i = 0; i < count; i++)
        for (uint8_t row = 0; row < games[i].standing_count; row++)
            write_standing(out, &games[i], &games[i].standings[row]);
}

static void write_winner(byte_buffer *out, const char *before, const prize_award *award)
{
    bytes_printf(out, "%s%u", before, award->winner->table + 1);
    write_text(out, ",", award->winner->player.name);
}

static void write_prize(byte_buffer *out, const char *before, const prize_award *award)
{
    write_text(out, before, prize_award_title(award));
    write_text(out, ",", award->game->rules.prize_labels[award->tier]);
}

static void write_award(byte_buffer *out, const prize_award *award,
                        const prize_csv_options *options)
{
    char code[GAME_CODE_TEXT_BYTES];
    game_code_format(&award->game->tally.code, code);
    bool by_person = options->order == PRIZES_BY_PERSON;
    (by_person ? write_winner : write_prize)(out, "", award);
    (by_person ? write_prize : write_winner)(out, ",", award);
    bytes_printf(out, ",%u,", award->count);
    if (award->game->final)
        bytes_printf(out, "%s", options->chinese ? "决赛" : "Final");
    else
        bytes_printf(out, "%u", award->game->number);
    bool handed_over = options->handed_over && options->handed_over(options->context, award);
    bytes_printf(out, ",%s,%s\r\n", code, !handed_over ? "" : options->chinese ? "是" : "Yes");
}

void prize_list_write_csv(const results *list, const prize_csv_options *options, byte_buffer *out)
{
    const char *winner = options->chinese ? "桌号,姓名" : "Table,Name";
    const char *prize = options->chinese ? "奖项,奖品" : "Award,Prize";
    bool by_person = options->order == PRIZES_BY_PERSON;
    bytes_printf(out, BYTE_ORDER_MARK "%s,%s,%s\r\n", by_person ? winner : prize,
                 by_person ? prize : winner,
                 options->chinese ? "数量,局次,核对码,已领取" : "Count,Game,Code,Handed over");
    uint32_t count;
    prize_award *awards = prize_awards(list, options->order, &count);
    for (uint32_t i = 0; i < count; i++)
        write_award(out, &awards[i], options);
    free(awards);
}
