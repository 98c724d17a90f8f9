/* Labels that stand in the room: players' names, the way to the bowl, and the lock-on mark. */
#include "client/app/screens/parts.h"

#include "common/base/memory.h"

enum { TAGS_MAX = 32, TAG_WIDTH_MAX = 170, TAG_HEIGHT = 22 };
#define TAG_RANGE_M 32.0f
#define TAG_FADE_M 8.0f

typedef struct {
    uint16_t slot;
    float distance_m;
} nearby_player;

/* A box of that size standing on a point of the room, if that is in view. */
static bool place_over(const app_state *app, v3 point, float w, float h, rect *place)
{
    const canvas *c = &app->canvas;
    float x, y;
    if (!renderer_project(&app->frame, point, &x, &y))
        return false;
    *place = (rect){x / c->scale - w / 2, y / c->scale - h, w, h};
    return rect_overlaps(*place, c->area);
}

/* The nearest in view, nearest first. */
static uint32_t find_nearby(const app_state *app, nearby_player nearest[TAGS_MAX + 1])
{
    const room_picture *picture = &app->visit.picture;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < picture->poses->slot_count; slot++) {
        bool looked_through = slot == app->frame.followed && app->frame.view.avatar_opacity < 1;
        if (!visit_is_present(&app->visit, (uint16_t)slot) || slot == picture->self ||
            looked_through)
            continue;
        v3 point = renderer_tag_point(picture, (uint16_t)slot);
        float distance_m = v3_distance(point, app->frame.view.eye);
        rect place;
        if (distance_m > TAG_RANGE_M || !place_over(app, point, 1, 1, &place))
            continue;
        uint32_t at = count;
        for (; at > 0 && nearest[at - 1].distance_m > distance_m; at--)
            nearest[at] = nearest[at - 1];
        nearest[at] = (nearby_player){(uint16_t)slot, distance_m};
        count = MIN(count + 1, TAGS_MAX);
    }
    return count;
}

static bool is_hidden(const app_state *app, v3 point)
{
    collide_scene scene = {.level = app->visit.picture.level->camera};
    collide_hit hit;
    return collide_ray(&scene, app->frame.view.eye, v3_sub(point, app->frame.view.eye), &hit);
}

static void tag_draw(app_state *app, rect tag, uint16_t slot)
{
    canvas *c = &app->canvas;
    const game_state *game = app->visit.picture.game;
    uint8_t seat = visit_seat_of(&app->visit, slot);
    bool turn = seat != SEAT_NONE && seat == game->turn;
    canvas_fill(c, tag, TAG_HEIGHT / 2.0f, turn ? COLOUR_RED : COLOUR_GLASS);
    label_draw(c, rect_inset(tag, 8, 0), app->visit.picture.roster[slot].player.name,
               aligned(STYLE_SMALL, ALIGN_CENTRE));
    if (seat != SEAT_NONE && seat == game->champion)
        canvas_shape(c, (rect){tag.x + tag.w / 2 - 10, tag.y - 18, 20, 17}, SHAPE_CROWN,
                     COLOUR_GOLD);
}

static void players_draw(app_state *app)
{
    canvas *c = &app->canvas;
    const room_picture *picture = &app->visit.picture;
    nearby_player nearest[TAGS_MAX + 1];
    rect drawn[TAGS_MAX];
    uint32_t count = find_nearby(app, nearest), drawn_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint16_t slot = nearest[i].slot;
        v3 point = renderer_tag_point(picture, slot);
        float width = label_width(c, picture->roster[slot].player.name, STYLE_SMALL) + 18;
        rect tag;
        bool clear = picture->roster[slot].in_use &&
                     place_over(app, point, min_f(width, TAG_WIDTH_MAX), TAG_HEIGHT, &tag);
        for (uint32_t k = 0; clear && k < drawn_count; k++)
            clear = !rect_overlaps(rect_inset(tag, 2, 2), drawn[k]);
        if (!clear || is_hidden(app, point))
            continue;
        drawn[drawn_count++] = tag;
        c->opacity = clamp_f((TAG_RANGE_M - nearest[i].distance_m) / TAG_FADE_M, 0, 1) *
                     (1 - app->frame.view.close_up);
        tag_draw(app, tag, slot);
    }
    c->opacity = 1;
}

static void bowl_marker_draw(app_state *app)
{
    canvas *c = &app->canvas;
    const visit *v = &app->visit;
    const bowl_site *bowl = &v->picture.setup->bowl;
    uint16_t self = v->picture.self;
    if (bowl->kind == BOWL_NONE || !visit_is_present(v, self) || visit_at_bowl(v, self) ||
        visit_seat_of(v, self) != SEAT_NONE)
        return;
    sentence words = phrase_fill(app->spoken, TEXT_BOWL_MARKER,
                                 v3_distance(bowl->origin, v->picture.poses->players[self].feet));
    rect marker;
    if (!place_over(app, v3_add(bowl->origin, (v3){0, 0.3f, 0}),
                    label_width(c, words.text, STYLE_HEADING) + 20, TAG_HEIGHT + 14, &marker))
        return;
    rect tag = rect_cut_top(&marker, TAG_HEIGHT, 3);
    canvas_fill(c, tag, TAG_HEIGHT / 2.0f, COLOUR_GLASS);
    label_draw(c, tag, words.text, aligned(STYLE_HEADING, ALIGN_CENTRE));
    canvas_shape(c, rect_centre(marker, 10, 10), SHAPE_DIAMOND, COLOUR_GOLD);
}

void name_tags_draw(app_state *app)
{
    if (app->settings.name_tags) {
        players_draw(app);
        bowl_marker_draw(app);
    }
    rect spot;
    if (app->viewpoint.lock != LOCK_NONE && app->frame.view.close_up == 0 &&
        place_over(app, viewpoint_lock_point(&app->viewpoint, &app->visit), 1, 1, &spot))
        canvas_outline(&app->canvas, rect_centre(spot, 28, 28), 14, 2, COLOUR_GOLD);
}
