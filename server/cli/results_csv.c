/* One table for throws and standings, in the dialect that Excel opens by a double click: UTF-8
 * behind a byte-order mark, commas, and CRLF. */
#include "server/cli/results_rows.h"

#include "common/base/text.h"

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
static void print_text(FILE *out, const char *text)
{
    fputs(",\"", out);
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == ';') && starts_formula(at))
            fputc('\'', out);
        if (*at == '"')
            fputc('"', out);
        fputc(*at, out);
    }
    fputc('"', out);
}

/* Spaces keep the faces from being read as one number. */
static void print_roll(FILE *out, const uint8_t faces[DICE_COUNT], bobing_rank rank,
                       const game_rules *rules)
{
    for (uint32_t i = 0; i < DICE_COUNT; i++)
        fprintf(out, "%c%u", i == 0 ? ',' : ' ', faces[i]);
    fprintf(out, ",%s,%s", rank_ids[rank], rank_chinese_name(rank, rules->ranks));
}

static void print_prizes(FILE *out, const uint16_t counts[TIER_COUNT], const game_rules *rules)
{
    byte_buffer names = {0};
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++) {
        const char *label = rules->prize_labels[tier];
        if (counts[tier] > 0)
            bytes_printf(&names, "%s%s ×%u", names.size > 0 ? ", " : "",
                         *label ? label : rank_chinese_name(tier_rank(tier), rules->ranks),
                         counts[tier]);
    }
    print_text(out, names.size > 0 ? (const char *)names.data : "");
    bytes_free(&names);
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++)
        fprintf(out, ",%u", counts[tier]);
    fputs("\r\n", out);
}

void results_csv_header(FILE *out)
{
    fputs("\xef\xbb\xbf"
          "row,game,time,place,player,outcome,faces,rank,rank_name,prizes",
          out);
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++)
        fprintf(out, ",%s", tier_ids[tier]);
    fputs("\r\n", out);
}

void results_csv_throw(FILE *out, const throw_row *row)
{
    const throw_result *result = row->result;
    /* Excel hides the hours of a time that has a fraction. */
    const char *clock = row->clock ? row->clock : "";
    fprintf(out, "throw,%u,%.*s,", result->game, (int)strcspn(clock, "."), clock);
    print_text(out, result->player.name);
    fprintf(out, ",%s", throw_outcome_ids[result->outcome]);
    if (result->outcome == THROW_SCORED)
        print_roll(out, result->faces, result->rank, row->rules);
    else
        fputs(",,,", out);
    uint16_t counts[TIER_COUNT];
    for (uint32_t tier = 0; tier < TIER_COUNT; tier++)
        counts[tier] = result->prizes[tier];
    print_prizes(out, counts, row->rules);
}

void results_csv_standings(FILE *out, const game_state *game)
{
    standing_row rows[SEATS_MAX];
    uint32_t count = results_standings(game, rows);
    for (uint32_t i = 0; i < count; i++) {
        const game_seat *seat = rows[i].seat;
        fprintf(out, "standing,%u,,%u", game->number, rows[i].place);
        print_text(out, seat->player.name);
        if (rows[i].champion) {
            fputs(",champion", out);
            print_roll(out, seat->champion_faces, seat->champion_rank, &game->rules);
        } else {
            fputs(",,,,", out);
        }
        print_prizes(out, seat->prizes, &game->rules);
    }
}
