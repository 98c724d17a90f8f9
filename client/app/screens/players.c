/* Who is here and what they have won: the player list, and the standings after a game. */
#include "client/app/screens/parts.h"

#include "common/base/memory.h"

enum { PLAYER_ROW = 34, TIER_WIDTH = 76, STANDINGS_WIDTH = 760 };
#define STANDINGS_AFTER_S 1.0f /* the last throw is announced first */

typedef struct {
    const player_identity *player;
    const game_seat *seat; /* NULL for someone who is not in the game */
    uint16_t slot;
} listed_player;

/* Those in the game, best first, and then everyone else. */
static uint32_t list_players(const room_picture *picture, listed_player *list)
{
    const game_state *game = picture->game;
    uint8_t order[SEATS_MAX];
    game_standings(game, order);
    uint32_t count = 0;
    for (; count < game->seat_count; count++) {
        const game_seat *seat = &game->seats[order[count]];
        list[count] = (listed_player){&seat->player, seat, seat->slot};
    }
    uint8_t place_of_seat[SEATS_MAX];
    for (uint8_t place = 0; place < game->seat_count; place++)
        place_of_seat[order[place]] = place;
    for (uint32_t slot = 0; slot < picture->poses->slot_count; slot++) {
        const roster_entry *entry = &picture->roster[slot];
        if (!entry->in_use)
            continue;
        uint8_t seat = game_seat_of(game, &entry->player.key);
        if (seat == SEAT_NONE)
            list[count++] = (listed_player){&entry->player, NULL, (uint16_t)slot};
        else
            list[place_of_seat[seat]].slot = (uint16_t)slot;
    }
    return count;
}

static rect tier_column(rect row, int tier)
{
    return (rect){row.x + row.w - (TIER_COUNT - tier) * TIER_WIDTH, row.y, TIER_WIDTH, row.h};
}

static void tier_headings(app_state *app, rect row)
{
    for (int tier = 0; tier < TIER_COUNT; tier++)
        label_draw(&app->canvas, tier_column(row, tier), tier_name(app, tier),
                   (text_style){13, COLOUR_GOLD, ALIGN_CENTRE});
}

static void winnings_draw(app_state *app, rect row, const game_seat *seat)
{
    const game_state *game = app->visit.picture.game;
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        rect cell = tier_column(row, tier);
        char count[8];
        snprintf(count, sizeof count, "%u", seat->prizes[tier]);
        if (tier == TIER_CHAMPION && seat - game->seats == game->champion)
            canvas_shape(&app->canvas, rect_centre(cell, 20, 18), SHAPE_CROWN, COLOUR_GOLD);
        else
            label_draw(
                &app->canvas, cell, seat->prizes[tier] ? count : "·",
                (text_style){16, seat->prizes[tier] ? COLOUR_TEXT : COLOUR_FAINT, ALIGN_CENTRE});
    }
}

static void player_row(app_state *app, rect row, const listed_player *listed, uint32_t index)
{
    canvas *c = &app->canvas;
    if (index % 2 == 0)
        canvas_fill(c, row, WIDGET_RADIUS, 0xffffff0au);
    char place[16] = "";
    if (listed->seat) {
        winnings_draw(app, row, listed->seat);
        snprintf(place, sizeof place, "%u", index + 1);
        row.w -= TIER_COUNT * TIER_WIDTH;
    }
    label_draw(c, rect_cut_left(&row, 36, 0), place, aligned(STYLE_NOTE, ALIGN_CENTRE));
    bool away = listed->seat && listed->seat->slot == SLOT_NONE;
    bool self = listed->slot != SLOT_NONE && listed->slot == app->visit.picture.self;
    phrase form = self ? TEXT_YOU : away ? TEXT_AWAY : TEXT_ALONE;
    player_draw(c, row, &listed->player->key,
                phrase_fill(app->spoken, form, listed->player->name).text,
                coloured(STYLE_BODY, self   ? COLOUR_GOLD
                                     : away ? COLOUR_MUTED
                                            : COLOUR_TEXT));
}

static void choose_player(app_state *app, const listed_player *listed, bool admin)
{
    app->pages.has_selection = admin;
    app->pages.selected = *listed->player;
    if (visit_role(&app->visit) == AS_PLAYER || listed->slot == SLOT_NONE)
        return;
    viewpoint_follow(&app->viewpoint, listed->slot);
    if (!admin)
        app_show(app, PAGE_NONE);
}

static void moderation_draw(app_state *app, rect row)
{
    static const struct {
        phrase label;
        request_kind request;
    } buttons[] = {{TEXT_MUTE_PLAYER, REQUEST_MUTE},
                   {TEXT_UNMUTE_PLAYER, REQUEST_UNMUTE},
                   {TEXT_KICK_PLAYER, REQUEST_KICK},
                   {TEXT_BAN_PLAYER, REQUEST_BAN}};
    const player_identity *player = &app->pages.selected;
    char key[2 * PLAYER_KEY_BYTES + 1];
    bytes_to_hex(key, player->key.bytes, PLAYER_KEY_BYTES);
    player_draw(&app->canvas, rect_cut_left(&row, 260, GAP), &player->key, player->name,
                STYLE_BODY);
    for (int i = 0; i < (int)COUNT_OF(buttons); i++)
        if (ui_button(&app->ui, rect_column(row, i, COUNT_OF(buttons), GAP),
                      phrase_text(app->spoken, buttons[i].label)))
            session_request(app->visit.session, buttons[i].request, key);
}

void players_page(app_state *app)
{
    page_state *pages = &app->pages;
    const visit *v = &app->visit;
    listed_player list[SEATS_MAX + PLAYERS_MAX];
    uint32_t count = list_players(&v->picture, list);
    bool admin = v->session && session_get_status(v->session)->admin;

    dialog d = dialog_begin(app, FILL(PLAYERS_COUNT, visit_player_count(v)), 780,
                            clamp_f(180 + count * PLAYER_ROW, 320, 620));
    rect headings = rect_cut_top(&d.content, 22, 4);
    rect footer = pages->has_selection ? rect_cut_bottom(&d.content, ROW, GAP) : (rect){0};
    headings.w = ui_scroll_begin(&app->ui, &pages->scroll, d.content, count * PLAYER_ROW).w;
    for (uint32_t i = 0; i < count; i++) {
        rect row;
        if (!ui_scroll_row(&app->ui, &pages->scroll, i, PLAYER_ROW, &row))
            continue;
        bool selected =
            pages->has_selection && player_key_equal(&pages->selected.key, &list[i].player->key);
        if (ui_row(&app->ui, row, selected))
            choose_player(app, &list[i], admin);
        player_row(app, row, &list[i], i);
    }
    ui_scroll_end(&app->ui, &pages->scroll);
    tier_headings(app, headings);
    if (footer.h > 0)
        moderation_draw(app, footer);
    dialog_end(app, d);
}

bool standings_are_due(const app_state *app)
{
    if (!app->visit.has_picture || app->page == PAGE_CHAT)
        return false;
    const game_state *game = app->visit.picture.game;
    bool threw_since = (game->rolling || game->has_result) && game->throw.game == 0;
    bool paused = app->visit.playback && playback_paused(app->visit.playback);
    return game->phase == GAME_OVER && game->number != app->pages.standings_dismissed &&
           !threw_since && (paused || visit_result_age_s(&app->visit) > STANDINGS_AFTER_S);
}

bool standings_dismiss(app_state *app)
{
    if (!standings_are_due(app))
        return false;
    app->pages.standings_dismissed = app->visit.picture.game->number;
    return true;
}

static void champion_draw(app_state *app, rect line)
{
    const game_state *game = app->visit.picture.game;
    if (game->champion == SEAT_NONE)
        return;
    const game_seat *seat = &game->seats[game->champion];
    canvas_shape(&app->canvas, rect_centre(rect_cut_left(&line, 28, 10), 28, 24), SHAPE_CROWN,
                 COLOUR_GOLD);
    dice_draw_sorted(&app->canvas, rect_cut_right(&line, 196, GAP), seat->champion_faces);
    label_draw(
        &app->canvas, line,
        FILL(BESIDE, FILL(CHAMPION_IS, seat->player.name), rank_name(app, seat->champion_rank)),
        (text_style){19, COLOUR_TEXT});
}

void standings_draw(app_state *app, rect space)
{
    canvas *c = &app->canvas;
    const game_state *game = app->visit.picture.game;
    listed_player list[SEATS_MAX + PLAYERS_MAX] = {0};
    uint32_t seats = MIN(list_players(&app->visit.picture, list), game->seat_count);
    float frame = game->champion == SEAT_NONE ? 150 : 190;
    uint32_t shown = MIN(seats, (uint32_t)max_f((space.h - frame) / PLAYER_ROW, 1));
    rect card = rect_centre(space, STANDINGS_WIDTH, frame + shown * PLAYER_ROW);
    panel_draw(c, card, COLOUR_PANEL);
    rect inside = rect_inset(card, PADDING, PADDING - 4);
    label_draw(c, rect_cut_top(&inside, 36, GAP), SAY(STANDINGS),
               aligned(STYLE_TITLE, ALIGN_CENTRE));
    if (game->champion != SEAT_NONE)
        champion_draw(app, rect_cut_top(&inside, 32, GAP));
    tier_headings(app, rect_cut_top(&inside, 22, 4));
    for (uint32_t i = 0; i < shown; i++)
        player_row(app, rect_cut_top(&inside, PLAYER_ROW, 0), &list[i], i);

    rect footer = rect_cut_bottom(&inside, 26, 0);
    if (shown < seats)
        label_draw(c, footer, FILL(MORE, seats - shown), aligned(STYLE_NOTE, ALIGN_RIGHT));
    keycap_draw(c, &footer, escape_key(app).text);
    label_draw(c, rect_inset(footer, 4, 0), SAY(CLOSE), STYLE_NOTE);
}
