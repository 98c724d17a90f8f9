#include "server/cli/commands.h"

#include "common/base/text.h"
#include "common/platform/log.h"
#include "server/bobing/rank.h"
#include "server/cli/settings.h"

enum { LINE_BYTES_MAX = 4096 };

typedef struct {
    rank_table table;
    size_t line_number;
    bool all_read;
    bool decoded; /* the input has been read whole into `text` */
    byte_buffer text;
    size_t text_at;
} scorer;

/* Chinese keyboards type full-width digits and commas, and there are characters for dice. */
static uint32_t to_ascii(uint32_t c)
{
    if (c >= 0xff01 && c <= 0xff5e)
        return c - 0xff01 + '!';
    if (c >= 0x2680 && c <= 0x2685)
        return c - 0x2680 + '1';
    return c == 0xa0 || c == 0x3000 || c == 0x3001 || c == 0xfeff ? ' ' : c;
}

/* *count is 0 for a line that is blank or only a comment. */
static bool parse_roll(const char *line, size_t size, uint8_t faces[DICE_COUNT], size_t *count,
                       error_info *error)
{
    *count = 0;
    for (size_t at = 0, column = 1; at < size; column++) {
        uint32_t c = to_ascii(utf8_next(line, size, &at));
        if (c == '#')
            break;
        if (c >= '1' && c <= '6')
            faces[(*count)++ % DICE_COUNT] = (uint8_t)(c - '0');
        else if (c == 0 || c > 127 || !strchr(" \t,;[]\"", (int)c))
            return error_set(error, "column %zu is not a face from 1 to 6", column);
    }
    return *count == 0 || *count == DICE_COUNT ||
           error_set(error, "a roll has six faces, not %zu", *count);
}

static void score_line(scorer *s, const char *line, size_t size)
{
    uint8_t faces[DICE_COUNT];
    size_t count;
    error_info error;
    s->line_number++;
    if (!parse_roll(line, size, faces, &count, &error)) {
        log_error("standard input: line %zu: %s; write a roll as 444411", s->line_number,
                  error.message);
        s->all_read = false;
    } else if (count > 0) {
        bobing_rank rank = rank_of(faces, s->table);
        printf("{\"faces\":[%u,%u,%u,%u,%u,%u],\"rank\":\"%s\",\"name\":\"%s\"}\n", faces[0],
               faces[1], faces[2], faces[3], faces[4], faces[5], rank_ids[rank],
               rank_chinese_name(rank, s->table));
    }
}

static int next_byte(scorer *s)
{
    if (!s->decoded)
        return getchar();
    return s->text_at < s->text.size ? s->text.data[s->text_at++] : EOF;
}

/* Lines end with LF, CRLF or CR. Each is answered as it arrives. */
static void score_stream(scorer *s)
{
    char line[LINE_BYTES_MAX];
    size_t size = 0;
    for (int c, previous = 0; (c = next_byte(s)) != EOF; previous = c) {
        if (c == '\n' && previous == '\r')
            continue;
        if (c == '\n' || c == '\r') {
            score_line(s, line, size);
            fflush(stdout);
            size = 0;
        } else if (size < sizeof line) {
            line[size++] = (char)c;
        } else {
            log_error("standard input: line %zu is over %d bytes long", s->line_number + 1,
                      LINE_BYTES_MAX);
            s->all_read = false;
            return;
        }
    }
    score_line(s, line, size);
}

/* UTF-16, as PowerShell and Notepad write it, has to be read whole to be decoded. */
static void score_wide_text(scorer *s)
{
    enum { WIDE_BYTES_MAX = 256 << 20 };
    byte_buffer text = {0};
    for (int c; text.size <= WIDE_BYTES_MAX && (c = getchar()) != EOF;)
        *bytes_extend(&text, 1) = (uint8_t)c;
    if (text.size > WIDE_BYTES_MAX) {
        log_error("standard input: UTF-16 is limited to 256 MiB; save it as UTF-8");
        s->all_read = false;
        bytes_free(&text);
    }
    text_decode(&text);
    s->decoded = true;
    s->text = text;
    score_stream(s);
    bytes_free(&text);
}

int score_command(int argc, char **argv)
{
    uint32_t table = RANKS_XIAMEN;
    const command_line line = {
        .program = "moonroom-server score",
        .summary = "Ranks rolls of six dice from standard input, one a line.",
        .examples = "echo 444411 | moonroom-server score\n"
                    "moonroom-server score --rules simple < rolls.txt",
        .options =
            (const option[]){{"--rules", "xiamen|simple", "the table of ranks (default: xiamen)",
                              .choice = &table, .choices = rank_table_ids},
                             {"--json", NULL, "print JSON lines (the default)", .flag = &(bool){0}},
                             {0}}};
    parsed_arguments parsed;
    if (!options_parse(&line, argc, argv, &parsed))
        return parsed.exit_status;

    scorer s = {.table = table, .all_read = true};
    int first = ungetc(getchar(), stdin);
    if (first == 0xff || first == 0xfe)
        score_wide_text(&s);
    else
        score_stream(&s);
    return s.all_read ? EXIT_DONE : EXIT_FAILED;
}
