#include "client/session/fairness/seen_games.h"

#include <string.h>

static seen_game *game_at(seen_games *self, uint8_t table, uint32_t number)
{
    seen_game *seen = &self->tables[table];
    if (seen->number != number)
        *seen = (seen_game){.number = number, .whole = true};
    return seen;
}

/* Announced throws are numbered, so a result that comes twice or after a gap shows. */
void seen_games_note_result(seen_games *self, const throw_result *result, bool holds)
{
    if (result->game == 0)
        return;
    seen_game *seen = game_at(self, result->table, result->game);
    uint32_t serial = result->origin.serial;
    seen->whole &= seen->last_serial == 0 || serial == seen->last_serial + 1;
    seen->last_serial = serial;
    seen->turns += result->outcome == THROW_SCORED || result->outcome == THROW_OUT;
    throw_result voided = {result->player, result->game, THROW_VOID, .rank = RANK_NONE};
    game_code_add(&seen->code, holds ? result : &voided);
}

/* A game holds its last result, which mends a short drop. At other times only the event counts,
 * since that is what is checked. */
void seen_games_note_game(seen_games *self, const game_state *game)
{
    seen_game *seen = game_at(self, game->table, game->number);
    /* A room that has started afresh numbers its games from 1 again. */
    if (!self->following[game->table] && game->throws < seen->turns)
        *seen = (seen_game){.number = game->number, .whole = true};
    if (!self->following[game->table] && game->has_result && !game->rolling &&
        game->throw.game == game->number && game->throw.origin.serial > seen->last_serial)
        seen_games_note_result(self, &game->throw, true);
    self->following[game->table] = true;
}

void seen_games_disconnect(seen_games *self)
{
    memset(self->following, 0, sizeof self->following);
}

bool seen_games_code(const seen_games *self, const game_state *game, game_code *code)
{
    const seen_game *seen = &self->tables[game->table];
    *code = seen->code;
    return game->number > 0 && seen->number == game->number && seen->whole &&
           seen->turns == game->throws;
}
