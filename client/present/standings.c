#include "client/present/standings.h"

#include "common/base/memory.h"

const results_game *standings_of_viewed_game(const screen *s)
{
    const game_state *game = s->picture->game;
    results_game *out = arena_zeroed(s->memory, 1, sizeof *out);
    *out = (results_game){
        .table = game->table,
        .number = game->number,
        .final = game->final,
        .phase = game->phase,
        .rules = game->rules,
        .standings = arena_zeroed(s->memory, game->seat_count, sizeof *out->standings),
        .standing_count = game->seat_count,
    };
    uint8_t order[SEATS_MAX], places[SEATS_MAX];
    game_places(game, order, places);
    for (uint8_t i = 0; i < game->seat_count; i++) {
        const game_seat *seat = &game->seats[order[i]];
        results_standing *row = &out->standings[i];
        *row = (results_standing){seat->player, places[i], order[i] == game->champion,
                                  game->final ? seat->from_table : game->table, seat->throws};
        memcpy(row->prizes, seat->prizes, sizeof row->prizes);
        row->claim.rank = seat->champion_order ? seat->champion_rank : RANK_NONE;
        if (seat->champion_order)
            memcpy(row->claim.faces, seat->champion_faces, DICE_COUNT);
    }
    return out;
}

void add_champion(const screen *s, panel_node *parent, const results_game *game)
{
    const results_standing *first = game->standings;
    bool over = game->phase == GAME_OVER;
    if (game->standing_count == 0 || !first->champion) {
        if (over)
            add_text(s, parent, SAY(ENDED_WITHOUT_CHAMPION), TONE_QUIET);
        return;
    }
    phrase form = !over ? TEXT_LEADER_IS : game->final ? TEXT_GRAND_CHAMPION_IS : TEXT_CHAMPION_IS;
    add_node(s, parent, NODE_HEADING, fill(s, form, first->player.name));
    if (first->claim.faces[0] == 0)
        return;
    const char *label =
        over && first->prizes[TIER_CHAMPION] > 0 ? game->rules.prize_labels[TIER_CHAMPION] : "";
    add_dice(s, parent, first->claim.faces);
    add_text(s, parent,
             beside(s, rank_name(s, first->claim.rank, game->rules.ranks),
                    label[0] ? FILL(WINS, label) : ""),
             TONE_STRONG);
}

ui_action person_action(const screen *s, const player_key *key)
{
    uint16_t slot = picture_slot_of(s->picture, key);
    if (slot != SLOT_NONE && screen_has(s, NEEDS_ADMIN))
        return ACT(SELECT, person_id(key));
    bool can_follow = !screen_has(s, NEEDS_AVATAR) && picture_is_present(s->picture, slot);
    return can_follow ? ACT(FOLLOW, slot) : ACT(NOTHING, 0);
}

static void add_row(const screen *s, panel_node *table, const results_game *game,
                    const results_standing *standing, ui_action action)
{
    panel_node *row = add_table_row(s, table, action);
    row->selected = picture_is_own(s->picture, picture_slot_of(s->picture, &standing->player.key));
    add_text(s, row, FILL(NUMBER, standing->place), TONE_PLAIN)->weight = 0.4f;
    add_player(s, row, &standing->player)->selected = standing->champion;
    if (game->final) {
        add_text(s, row, table_name(s, standing->table), TONE_QUIET);
        add_dice(s, row, standing->claim.faces);
    } else {
        add_text(s, row, prizes_words(s, &game->rules, standing->prizes), TONE_PLAIN)->weight = 2;
    }
}

void add_standings(const screen *s, panel_node *parent, const results_game *game, uint32_t rows_max,
                   bool pressable)
{
    panel_node *table = add_table(s, parent,
                                  (const char *[]){SAY(HEAD_PLACE), SAY(HEAD_NAME),
                                                   game->final ? SAY(HEAD_TABLE) : SAY(HEAD_PRIZES),
                                                   game->final ? SAY(HEAD_BEST) : NULL, NULL});
    uint32_t left_out = 0;
    for (uint32_t i = 0; i < game->standing_count; i++) {
        const player_key *key = &game->standings[i].player.key;
        if (i < rows_max || picture_is_own(s->picture, picture_slot_of(s->picture, key)))
            add_row(s, table, game, &game->standings[i],
                    pressable ? person_action(s, key) : ACT(NOTHING, 0));
        else
            left_out++;
    }
    if (left_out > 0)
        add_text(s, parent, FILL(MORE, left_out), TONE_QUIET);
}

bool add_results_wait(const screen *s, panel_node *parent)
{
    uint32_t count = 0;
    if (s->results)
        results_games(s->results, &count);
    if (count == 0)
        add_text(s, parent, s->results ? SAY(NO_RESULTS) : SAY(RESULTS_COMING), TONE_QUIET);
    return count > 0;
}

bool begin_results(const screen *s, panel *out)
{
    static const panel_tab tabs[] = {{TEXT_EACH_GAME, PANEL_RESULTS},
                                     {TEXT_OVERALL, PANEL_OVERALL}};
    out->title = SAY(RESULTS);
    out->place = PLACE_WIDE;
    add_tabs(s, out->body, tabs, COUNT_OF(tabs));
    return add_results_wait(s, out->body);
}
