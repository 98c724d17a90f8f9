#include "proto/recording/version_1.h"

#include "proto/recording/view_parts.h"

enum { PART_BITS = 5 };

static void read_player(wire *w, roster_entry *entry)
{
    player_identity_serialize(w, &entry->player);
}

static void infer_seats(mrec_view *view, const game_state *game)
{
    for (uint32_t slot = 0; slot < view->slot_count; slot++)
        if (view->roster[slot].in_use)
            view->roster[slot].table = TABLE_NONE;
    for (uint8_t seat = 0; seat < game->seat_count; seat++)
        if (game->seats[seat].slot < view->slot_count)
            view->roster[game->seats[seat].slot].table = 0;
}

bool mrec_view_read_version_1(wire *w, mrec_view_track *track, uint32_t *parts)
{
    mrec_view *view = &track->view;
    wire_bits(w, parts, PART_BITS);
    if (*parts & MREC_VIEW_SETUP) {
        mrec_serialize_setup(w, &view->setup, &view->setup);
        view->layout = (table_layout){1, dice_config_default(), {view->setup.bowl}};
        view->layout.dice.size_m = view->setup.die_size_m;
        *parts |= MREC_VIEW_LAYOUT;
    }
    if (*parts & MREC_VIEW_ROSTER)
        mrec_serialize_roster(w, track, view, read_player);
    if (*parts & MREC_VIEW_GAMES) {
        mrec_serialize_game(w, track, view, 0);
        view->evening =
            (evening_settings){.tables = 1, .rules = mrec_view_track_game(track, 0)->rules};
        *parts |= MREC_VIEW_EVENING;
    }
    if (*parts & (MREC_VIEW_ROSTER | MREC_VIEW_GAMES))
        infer_seats(view, mrec_view_track_game(track, 0));
    if (*parts & MREC_VIEW_PLAYERS)
        mrec_serialize_players(w, track, view);
    if (*parts & MREC_VIEW_DICE)
        mrec_serialize_dice(w, track, view, 0);
    return wire_ok(w);
}
