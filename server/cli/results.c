#include "server/cli/results.h"

#include "common/base/memory.h"
#include "common/platform/log.h"
#include "server/cli/results_rows.h"

#include <stdlib.h>

enum { GAMES_MAX = 10000 };

const char *const results_format_ids[] = {"json", "csv", NULL};

struct results {
    FILE *out;
    results_format format;
    bool has_throws, skipped_games;
    game_state *games; /* each as it last stood in play, or as it ended */
    size_t game_count, game_capacity;
};

uint32_t results_standings(const game_state *game, standing_row rows[SEATS_MAX])
{
    uint8_t order[SEATS_MAX];
    game_standings(game, order);
    for (uint32_t i = 0; i < game->seat_count; i++) {
        standing_row *row = &rows[i];
        *row = (standing_row){game, &game->seats[order[i]], i + 1, order[i] == game->champion};
        if (i > 0 && row->champion == row[-1].champion &&
            memcmp(row->seat->prizes, row[-1].seat->prizes, sizeof row->seat->prizes) == 0)
            row->place = row[-1].place;
    }
    return game->seat_count;
}

static void print_json(FILE *out, const char *before, cJSON *value)
{
    char *text = cJSON_PrintUnformatted(value);
    fprintf(out, "%s%s", before, text);
    cJSON_free(text);
    cJSON_Delete(value);
}

results *results_begin(FILE *out, results_format format)
{
    results *list = memory_zeroed(1, sizeof *list);
    list->out = out;
    list->format = format;
    if (format == RESULTS_CSV)
        results_csv_header(out);
    else
        fputs("{\"throws\":[", out);
    return list;
}

/* Those who sit down or stand up once a game is over are no part of its standings. */
static void note_game(results *list, const game_state *game)
{
    if (game->number == 0 || game->phase == GAME_IDLE)
        return;
    game_state *last = list->game_count > 0 ? &list->games[list->game_count - 1] : NULL;
    if (last && last->number != game->number && list->game_count == GAMES_MAX) {
        list->skipped_games = true;
        *last = *game;
    } else if (!last || last->number != game->number) {
        list->games =
            memory_reserve(list->games, &list->game_capacity, list->game_count + 1, sizeof *game);
        list->games[list->game_count++] = *game;
    } else if (last->phase != GAME_OVER && last->revision != game->revision) {
        *last = *game;
    }
}

void results_note(results *list, const mrec_cursor *cursor)
{
    const game_state *game = mrec_cursor_game(cursor);
    note_game(list, game);
    for (size_t i = 0; i < cursor->events.count; i++) {
        const room_event *event = &cursor->events.items[i];
        if (event->kind != EVENT_RESULT)
            continue;
        char clock[MREC_CLOCK_BYTES];
        bool carried = cursor->chunk.kind == MREC_CHECKPOINT;
        throw_row row = {&event->result, &game->rules, carried ? event->tick : cursor->tick,
                         carried ? NULL : mrec_clock(cursor->reader, cursor->tick, clock)};
        if (list->format == RESULTS_CSV)
            results_csv_throw(list->out, &row);
        else
            print_json(list->out, list->has_throws ? "," : "", results_json_throw(&row));
        list->has_throws = true;
    }
}

static void end_json(const results *list, bool verified, bool complete)
{
    print_json(list->out, "],\"standings\":",
               list->game_count > 0 ? results_json_standings(&list->games[list->game_count - 1])
                                    : cJSON_CreateArray());
    fputs(",\"games\":[", list->out);
    for (size_t i = 0; i < list->game_count; i++)
        print_json(list->out, i > 0 ? "," : "", results_json_game(&list->games[i]));
    fprintf(list->out, "],\"verified\":%s,\"complete\":%s}\n", verified ? "true" : "false",
            complete ? "true" : "false");
}

void results_end(results *list, bool verified, bool complete)
{
    if (list->skipped_games)
        log_warning("standings are listed only for the first %d games and the last", GAMES_MAX - 1);
    if (list->format == RESULTS_JSON)
        end_json(list, verified, complete);
    for (size_t i = 0; list->format == RESULTS_CSV && i < list->game_count; i++)
        results_csv_standings(list->out, &list->games[i]);
    free(list->games);
    free(list);
}
