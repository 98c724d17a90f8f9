#include "client/app/visit/viewpoint.h"

#define CLOSE_UP_LINGER_S 2.2f
#define WALKING_MPS 1.0f
#define LOCK_RANGE_M 30.0f

viewpoint viewpoint_start(const camera_settings *settings, camera_style style)
{
    camera_settings starting = *settings;
    starting.start_style = style;
    return (viewpoint){
        .camera = camera_start(&starting), .followed = SLOT_NONE, .chosen = SLOT_NONE};
}

/* The first player from that slot on, going round. */
static uint16_t present_from(const visit *v, uint32_t first)
{
    uint32_t count = v->picture.poses->slot_count;
    for (uint32_t i = 0; i < count; i++)
        if (visit_is_present(v, (first + i) % count))
            return (first + i) % count;
    return SLOT_NONE;
}

static uint16_t whom_to_follow(const viewpoint *p, const visit *v)
{
    if (visit_role(v) == AS_PLAYER)
        return visit_is_present(v, v->picture.self) ? v->picture.self : SLOT_NONE;
    if (p->free)
        return SLOT_NONE;
    if (visit_is_present(v, p->chosen))
        return p->chosen;
    return present_from(v, p->followed == SLOT_NONE ? 0 : p->followed);
}

static camera_subject subject_of(const room_picture *picture, uint16_t slot)
{
    const player_pose *pose = &picture->poses->players[slot];
    const character_config *body = &picture->setup->character;
    return (camera_subject){
        .id = picture->setup->epoch << 20 | (uint32_t)pose->teleports << 12 | slot,
        .feet = pose->feet,
        .facing = pose->facing,
        .grounded = pose->flags & POSE_GROUNDED,
        .steered = slot == picture->self,
        .height_m = body->height_m,
        .radius_m = body->radius_m,
        .step_height_m = body->step_height_m,
    };
}

/* With nobody to follow, look from where a player would first stand. */
static void place_free_camera(viewpoint *p, const room_picture *picture)
{
    const loaded_level *shown = picture->level;
    v3 middle = v3_lerp(shown->extent.min, shown->extent.max, 0.5f);
    v3 eye = v3_add(shown->extent.max, (v3){2, 2, 2}), target = middle;
    if (shown->contents.spawn_count > 0) {
        const level_spawn *spawn = &shown->contents.spawns[0];
        eye = v3_add(spawn->feet, (v3){0, picture->setup->character.height_m, 0});
        target = v3_add(eye, heading_direction((uint16_t)spawn->facing));
    }
    if (picture->setup->bowl.kind != BOWL_NONE)
        target = picture->setup->bowl.origin;
    camera_place(&p->camera, eye, target);
}

/* For those who stand at the bowl, and the thrower wherever they are, until they walk off. */
static bool wants_close_up(viewpoint *p, const visit *v)
{
    const game_state *game = v->picture.game;
    bool under_way = game->rolling || visit_result_age_s(v) < CLOSE_UP_LINGER_S;
    if (p->followed == SLOT_NONE || !under_way || p->every_throw) {
        p->close_up_left = false;
        return under_way && p->every_throw && !p->free;
    }
    v3 velocity = v->picture.poses->players[p->followed].velocity;
    p->close_up_left = p->close_up_left || hypotf(velocity.x, velocity.z) > WALKING_MPS;
    bool threw =
        player_key_equal(&game->throw.player.key, &v->picture.roster[p->followed].player.key);
    return !p->close_up_left && (threw || visit_at_bowl(v, p->followed));
}

static v3 chest_of(const room_picture *picture, uint16_t slot)
{
    return v3_add(picture->poses->players[slot].feet,
                  (v3){0, 0.7f * picture->setup->character.height_m, 0});
}

v3 viewpoint_lock_point(const viewpoint *p, const visit *v)
{
    return p->lock == LOCK_PLAYER ? chest_of(&v->picture, p->lock_slot)
                                  : v->picture.setup->bowl.origin;
}

static bool lock_holds(const viewpoint *p, const visit *v)
{
    bool exists = p->lock == LOCK_PLAYER ? visit_is_present(v, p->lock_slot)
                                         : v->picture.setup->bowl.kind != BOWL_NONE;
    return exists && p->camera.style == CAMERA_COMBAT &&
           v3_distance(viewpoint_lock_point(p, v), p->camera.view.eye) < 1.5f * LOCK_RANGE_M;
}

void viewpoint_update(viewpoint *p, const visit *v, const camera_settings *settings, float aspect,
                      float elapsed_s)
{
    const room_picture *picture = &v->picture;
    p->followed = whom_to_follow(p, v);
    if (p->followed == SLOT_NONE && (!p->started || p->epoch != picture->setup->epoch))
        place_free_camera(p, picture);
    p->started = true;
    p->epoch = picture->setup->epoch;
    if (!lock_holds(p, v))
        p->lock = LOCK_NONE;

    camera_subject subject = {0};
    if (p->followed != SLOT_NONE)
        subject = subject_of(picture, p->followed);
    camera_scene scene = {
        .subject = p->followed != SLOT_NONE ? &subject : NULL,
        .obstacles = picture->level->camera,
        .aspect = aspect,
        .locked_on = p->lock != LOCK_NONE,
        .lock_point = viewpoint_lock_point(p, v),
        .bowl_origin = picture->setup->bowl.origin,
        .bowl_radius_m = picture->setup->bowl.radius_m,
        .bowl_depth_m = picture->setup->bowl.depth_m,
    };
    scene.close_up = wants_close_up(p, v) && settings->bowl_close_up;
    camera_update(&p->camera, settings, &scene, elapsed_s);
}

void viewpoint_follow(viewpoint *p, uint16_t slot)
{
    p->chosen = slot;
    p->free = p->every_throw = false;
}

void viewpoint_follow_next(viewpoint *p, const visit *v)
{
    viewpoint_follow(p, present_from(v, p->followed == SLOT_NONE ? 0 : p->followed + 1u));
}

void viewpoint_set_style(viewpoint *p, const camera_settings *settings, camera_style style)
{
    p->free = p->every_throw = false;
    camera_set_style(&p->camera, settings, style);
}

void viewpoint_toggle_lock(viewpoint *p, const visit *v, const camera_settings *settings)
{
    if (p->lock != LOCK_NONE) {
        p->lock = LOCK_NONE;
        return;
    }
    const room_picture *picture = &v->picture;
    v3 points[PLAYERS_MAX + 1];
    uint16_t slots[PLAYERS_MAX + 1];
    uint32_t count = 0;
    for (uint32_t slot = 0; slot <= picture->poses->slot_count; slot++) {
        bool bowl = slot == picture->poses->slot_count;
        if (bowl ? picture->setup->bowl.kind == BOWL_NONE
                 : slot == picture->self || !visit_is_present(v, (uint16_t)slot))
            continue;
        slots[count] = bowl ? SLOT_NONE : (uint16_t)slot;
        points[count] = bowl ? picture->setup->bowl.origin : chest_of(picture, (uint16_t)slot);
        count += v3_distance(points[count], p->camera.view.eye) < LOCK_RANGE_M;
    }
    int picked = count > 0 ? camera_pick_target(&p->camera.view, points, count) : -1;
    if (picked < 0)
        return;
    p->lock_slot = slots[picked];
    p->lock = p->lock_slot == SLOT_NONE ? LOCK_BOWL : LOCK_PLAYER;
    viewpoint_set_style(p, settings, CAMERA_COMBAT);
}
