/* Labels that stand in the room: players' names, the way to the bowl, and the lock-on mark. */
#include "client/present/hud/parts.h"

#include "common/base/memory.h"
#include "common/collide/query.h"

#define TAG_RANGE_M 32.0f
#define TAG_FADE_M 8.0f
#define CHEER_SHOWN_S 3.0f

typedef struct {
    uint16_t slot;
    float distance_m;
} nearby_player;

static bool place_over(const screen *s, v3 point, float *x, float *y)
{
    return camera_view_project(&s->camera.view, s->camera.aspect, point, x, y) && *x >= 0 &&
           *x <= 1 && *y >= 0 && *y <= 1;
}

static v3 above_ears(const room_picture *picture, uint16_t slot)
{
    return v3_add(picture->poses->players[slot].feet,
                  (v3){0, picture->setup->character.height_m * 1.1f, 0});
}

static const char *cheer_of(const screen *s, uint16_t slot)
{
    for (uint32_t i = s->history->cheer_count; i-- > 0;) {
        const room_event *cheer = &s->history->cheers[i];
        if (cheer->slot == slot && history_age_s(s->picture, cheer->tick) < CHEER_SHOWN_S)
            return say(s, TEXT_CHEER_APPLAUSE + cheer->cheer);
    }
    return "";
}

/* The nearest in view, nearest first. */
static uint32_t find_nearby(const screen *s, nearby_player nearest[HUD_TAGS_MAX + 1])
{
    const room_picture *picture = s->picture;
    uint32_t count = 0;
    for (uint16_t slot = 0; slot < (uint16_t)picture->poses->slot_count; slot++) {
        bool looked_through = slot == s->camera.followed && s->camera.view.avatar_opacity < 1;
        if (!picture_is_present(picture, slot) || !picture->roster[slot].in_use || looked_through ||
            (slot == picture->self && !cheer_of(s, slot)[0]))
            continue;
        v3 point = above_ears(picture, slot);
        float distance_m = v3_distance(point, s->camera.view.eye), x, y;
        if (distance_m > TAG_RANGE_M || !place_over(s, point, &x, &y))
            continue;
        uint32_t at = count;
        for (; at > 0 && nearest[at - 1].distance_m > distance_m; at--)
            nearest[at] = nearest[at - 1];
        nearest[at] = (nearby_player){slot, distance_m};
        count = MIN(count + 1, HUD_TAGS_MAX);
    }
    return count;
}

static bool is_hidden(const screen *s, v3 point)
{
    const loaded_level *walls = s->picture->level;
    v3 eye = s->camera.view.eye;
    collide_hit hit;
    return walls &&
           collide_ray(&(collide_scene){.level = walls->camera}, eye, v3_sub(point, eye), &hit);
}

static void add_player_tag(const screen *s, nearby_player player, hud_tags *out)
{
    const room_picture *picture = s->picture;
    const roster_entry *entry = &picture->roster[player.slot];
    const table_summary *table =
        entry->table < picture->layout->count ? &picture->summaries[entry->table] : NULL;
    hud_tag tag = {
        .opacity = clamp_f((TAG_RANGE_M - player.distance_m) / TAG_FADE_M, 0, 1) *
                   (1 - s->camera.view.close_up),
        .text = entry->player.name,
        .cheer = cheer_of(s, player.slot),
        .turn = table && table->turn_slot == player.slot,
        .champion = table && strcmp(table->champion, entry->player.name) == 0,
    };
    v3 point = above_ears(picture, player.slot);
    if (tag.opacity > 0 && place_over(s, point, &tag.x, &tag.y) && !is_hidden(s, point))
        out->tags[out->count++] = tag;
}

static void add_bowl_marker(const screen *s, hud_tags *out)
{
    const room_picture *picture = s->picture;
    uint8_t table = picture_nearest_table(picture, picture->self);
    if (table == TABLE_NONE || picture->own_table != TABLE_NONE ||
        s->camera.followed != picture->self || picture_at_bowl(picture, picture->self, table))
        return;
    v3 bowl = picture->layout->bowls[table].origin;
    double distance_m = v3_distance(bowl, picture->poses->players[picture->self].feet);
    hud_tag tag = {
        .opacity = 1, .text = FILL(BOWL_MARKER, distance_m), .cheer = "", .marker = true};
    if (place_over(s, v3_add(bowl, (v3){0, 0.3f, 0}), &tag.x, &tag.y))
        out->tags[out->count++] = tag;
}

void hud_tags_build(const screen *s, hud_tags *out)
{
    *out = (hud_tags){0};
    if (!s->picture)
        return;
    nearby_player nearest[HUD_TAGS_MAX + 1];
    for (uint32_t i = 0, count = find_nearby(s, nearest); i < count; i++)
        add_player_tag(s, nearest[i], out);
    add_bowl_marker(s, out);
    out->locked_on = s->camera.locked_on && s->camera.view.close_up == 0 &&
                     place_over(s, s->camera.lock_point, &out->lock_x, &out->lock_y);
}
