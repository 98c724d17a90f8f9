#include "client/controller/viewpoint.h"

#include "client/present/picture_query.h"

#define CLOSE_UP_LINGER_S 2.2f
#define WALKING_MPS 1.0f
#define LOCK_RANGE_M 30.0f
#define PROJECTOR_CARD_SHARE 0.28f /* of the width */
#define ZOOM_NOTCHES_PER_S 8.0f

viewpoint viewpoint_start(const camera_settings *settings, camera_style style, bool is_player)
{
    camera_settings starting = *settings;
    starting.start_style = style;
    return (viewpoint){.camera = camera_start(&starting),
                       .settings = settings,
                       .is_player = is_player,
                       .aspect = 1,
                       .followed = SLOT_NONE,
                       .chosen = SLOT_NONE,
                       .placed_at = TABLE_NONE};
}

/* The first player from that slot on, going round. */
static uint16_t present_from(const room_picture *picture, uint32_t first)
{
    uint32_t count = picture->poses->slot_count;
    for (uint32_t i = 0; i < count; i++)
        if (picture_is_present(picture, (first + i) % count))
            return (first + i) % count;
    return SLOT_NONE;
}

static uint16_t whom_to_follow(const viewpoint *p, const room_picture *picture)
{
    if (p->is_player)
        return picture_is_present(picture, picture->self) ? picture->self : SLOT_NONE;
    if (p->free)
        return SLOT_NONE;
    if (picture_is_present(picture, p->chosen))
        return p->chosen;
    return present_from(picture, p->followed == SLOT_NONE ? 0 : p->followed);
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
        .seated = picture_at_bowl(picture, slot, picture->roster[slot].table),
        .height_m = body->height_m,
        .radius_m = body->radius_m,
        .step_height_m = body->step_height_m,
    };
}

static const bowl_site *viewed_bowl(const room_picture *picture)
{
    return &picture->layout->bowls[picture->viewed_table];
}

static const octree *obstacles_of(const room_picture *picture)
{
    return picture->level ? picture->level->camera : NULL;
}

/* Over the heads of those who sit there, from whichever side has the most room. */
static void place_at_table(viewpoint *p, const room_picture *picture)
{
    enum { SIDES = 8 };
    const bowl_site *bowl = viewed_bowl(picture);
    const character_config *body = &picture->setup->character;
    float out_m = table_set_radius_m(picture->tables, bowl) + 1.3f * body->height_m;
    v3 start = v3_add(bowl->origin, (v3){0, body->radius_m, 0}), eye = start;
    for (int side = 0; side < SIDES; side++) {
        v3 way = v3_scale(heading_direction((uint16_t)(side * (HEADING_STEPS / SIDES))), out_m);
        way.y = 0.75f * out_m;
        v3 reached = camera_sweep(obstacles_of(picture), start, way, body->radius_m / 2);
        if (v3_distance(reached, start) > 1.05f * v3_distance(eye, start))
            eye = reached;
    }
    camera_place(&p->camera, eye, bowl->origin);
    p->placed_at = picture->viewed_table;
}

/* With nobody to follow, look from where a player would first stand. */
static void place_at_spawn(viewpoint *p, const room_picture *picture)
{
    const loaded_level *shown = picture->level;
    const bowl_site *bowl = viewed_bowl(picture);
    v3 eye = v3_add(shown ? shown->extent.max : bowl->origin, (v3){2, 2, 2});
    v3 target = shown ? v3_lerp(shown->extent.min, shown->extent.max, 0.5f) : bowl->origin;
    if (shown && shown->contents.spawn_count > 0) {
        const level_spawn *spawn = &shown->contents.spawns[0];
        eye = v3_add(spawn->feet, (v3){0, picture->setup->character.height_m, 0});
        target = v3_add(eye, heading_direction((uint16_t)spawn->facing));
    }
    camera_place(&p->camera, eye, bowl->kind != BOWL_NONE ? bowl->origin : target);
}

static bool throw_is_on_view(const room_picture *picture, const room_history *history)
{
    const game_state *game = picture->game;
    bool lying = !game->rolling && game->has_result && picture->poses->tick < game->hold_ends_tick;
    return game->rolling || game->throw_waiting || lying ||
           history_result_age_s(history, picture) < CLOSE_UP_LINGER_S;
}

/* For those who stand at the bowl, and the thrower wherever they are, until they walk off. */
static bool follower_wants_close_up(viewpoint *p, const room_picture *picture, bool under_way)
{
    bool own_turn = picture_device_turn(picture).table == picture->viewed_table;
    if (p->followed == SLOT_NONE || !(under_way || own_turn) || p->every_throw) {
        p->close_up_left = false;
        return under_way && p->every_throw && !p->free;
    }
    v3 velocity = picture->poses->players[p->followed].velocity;
    p->close_up_left = p->close_up_left || hypotf(velocity.x, velocity.z) > WALKING_MPS;
    bool threw = player_key_equal(&picture->game->throw.player.key,
                                  &picture->roster[p->followed].player.key);
    return !p->close_up_left &&
           (threw || own_turn || picture_at_bowl(picture, p->followed, picture->viewed_table));
}

/* Between the throws of their game, the view of a seated player stays in the bowl, and does not
 * glide out and in again. Once they move or look round, it waits for their own turn. */
static bool rests_in_bowl(viewpoint *p, const room_picture *picture)
{
    bool in_game = p->is_player && picture->own_table == picture->viewed_table &&
                   picture->game->phase == GAME_PLAYING &&
                   picture_at_bowl(picture, picture->self, picture->own_table);
    if (!in_game || picture_device_turn(picture).table == picture->viewed_table)
        p->looking_round = false;
    return in_game && !p->looking_round && !p->close_up_left;
}

static v3 chest_of(const room_picture *picture, uint16_t slot)
{
    return v3_add(picture->poses->players[slot].feet,
                  (v3){0, 0.7f * picture->setup->character.height_m, 0});
}

static void update_lock(viewpoint *p, const room_picture *picture)
{
    bool exists = p->lock == LOCK_PLAYER ? picture_is_present(picture, p->lock_slot)
                                         : viewed_bowl(picture)->kind != BOWL_NONE;
    if (exists)
        p->lock_point =
            p->lock == LOCK_PLAYER ? chest_of(picture, p->lock_slot) : viewed_bowl(picture)->origin;
    if (!exists || p->camera.style != CAMERA_COMBAT ||
        v3_distance(p->lock_point, p->camera.view.eye) > 1.5f * LOCK_RANGE_M)
        p->lock = LOCK_NONE;
}

void viewpoint_update(viewpoint *p, const room_picture *picture, const room_history *history,
                      shot_kind shot, float aspect, float elapsed_s)
{
    const bowl_site *bowl = viewed_bowl(picture);
    bool afresh = !p->started || p->epoch != picture->setup->epoch;
    bool at_table = shot != SHOT_USUAL && bowl->kind != BOWL_NONE;
    p->followed = at_table ? SLOT_NONE : whom_to_follow(p, picture);
    if (at_table && (afresh || p->placed_at != picture->viewed_table))
        place_at_table(p, picture);
    else if (p->followed == SLOT_NONE && afresh)
        place_at_spawn(p, picture);
    if (!at_table)
        p->placed_at = TABLE_NONE;
    p->started = true;
    p->epoch = picture->setup->epoch;
    p->aspect = aspect;
    update_lock(p, picture);

    camera_subject subject = {0};
    if (p->followed != SLOT_NONE)
        subject = subject_of(picture, p->followed);
    bool under_way = throw_is_on_view(picture, history);
    bool own_turn = picture_device_turn(picture).table == picture->viewed_table;
    bool resting = rests_in_bowl(p, picture);
    camera_scene scene = {
        .subject = p->followed != SLOT_NONE ? &subject : NULL,
        .obstacles = obstacles_of(picture),
        .aspect = aspect,
        .locked_on = p->lock != LOCK_NONE,
        .lock_point = p->lock_point,
        .close_up = at_table ? shot == SHOT_BOWL || under_way || own_turn
                             : follower_wants_close_up(p, picture, under_way) || resting,
        .bowl_origin = bowl->origin,
        .bowl_radius_m = bowl->radius_m,
        .bowl_depth_m = bowl->depth_m,
        .covered = shot == SHOT_PROJECTOR && aspect > 1 ? 2 * PROJECTOR_CARD_SHARE : 0,
    };
    camera_settings settings = *p->settings;
    settings.bowl_close_up = settings.bowl_close_up || at_table;
    camera_update(&p->camera, &settings, &scene, elapsed_s);
}

screen_camera viewpoint_describe(const viewpoint *p)
{
    return (screen_camera){.view = p->camera.view,
                           .aspect = p->aspect,
                           .style = p->camera.style,
                           .followed = p->followed,
                           .locked_on = p->lock != LOCK_NONE,
                           .lock_point = p->lock_point};
}

character_input viewpoint_steer(viewpoint *p, steering held, float elapsed_s)
{
    if (held.right != 0 || held.forward != 0 || held.look_x != 0 || held.look_y != 0)
        viewpoint_look_round(p);
    camera_look_stick(&p->camera, p->settings, held.look_x, held.look_y, elapsed_s);
    if (held.zoom != 0)
        viewpoint_zoom(p, (p->settings->invert_wheel ? -held.zoom : held.zoom) *
                              ZOOM_NOTCHES_PER_S * elapsed_s);
    if (!p->is_player && p->followed == SLOT_NONE)
        camera_fly(&p->camera, held.right, held.up, held.forward, held.run, elapsed_s);
    if (!p->is_player)
        return (character_input){0};
    /* While the camera is at another table, the avatar stands as it was. */
    if (p->followed == SLOT_NONE)
        held = (steering){0};
    camera_state unseen = p->camera;
    unseen.style = CAMERA_THIRD;
    character_input input = camera_steer(p->followed == SLOT_NONE ? &unseen : &p->camera,
                                         p->settings, held.right, held.forward, elapsed_s);
    input.buttons = (held.run ? BUTTON_RUN : 0) | (held.jump ? BUTTON_JUMP : 0);
    return input;
}

void viewpoint_look(viewpoint *p, float dx, float dy)
{
    if (dx != 0 || dy != 0)
        viewpoint_look_round(p);
    camera_look_mouse(&p->camera, p->settings, dx, dy);
}

void viewpoint_zoom(viewpoint *p, float notches)
{
    camera_zoom(&p->camera, p->settings, notches);
}

static void set_style(viewpoint *p, camera_style style)
{
    p->free = p->every_throw = false;
    camera_set_style(&p->camera, p->settings, style);
}

/* Locking on also selects the combat style. */
static void lock_on(viewpoint *p, const room_picture *picture)
{
    v3 points[PLAYERS_MAX + 1];
    uint16_t slots[PLAYERS_MAX + 1];
    uint32_t count = 0;
    for (uint32_t slot = 0; slot <= picture->poses->slot_count; slot++) {
        bool bowl = slot == picture->poses->slot_count;
        if (bowl ? viewed_bowl(picture)->kind == BOWL_NONE
                 : slot == picture->self || !picture_is_present(picture, (uint16_t)slot))
            continue;
        slots[count] = bowl ? SLOT_NONE : (uint16_t)slot;
        points[count] = bowl ? viewed_bowl(picture)->origin : chest_of(picture, (uint16_t)slot);
        count += v3_distance(points[count], p->camera.view.eye) < LOCK_RANGE_M;
    }
    int picked = count > 0 ? camera_pick_target(&p->camera.view, points, count) : -1;
    if (picked < 0)
        return;
    p->lock_slot = slots[picked];
    p->lock = p->lock_slot == SLOT_NONE ? LOCK_BOWL : LOCK_PLAYER;
    set_style(p, CAMERA_COMBAT);
}

static void follow(viewpoint *p, const room_picture *picture, int32_t slot)
{
    uint32_t next = p->followed == SLOT_NONE ? 0 : p->followed + 1u;
    p->chosen = slot < 0 || slot >= PLAYERS_MAX ? present_from(picture, next) : (uint16_t)slot;
    p->free = p->every_throw = false;
}

/* A watcher goes through the four styles, and then the free camera. */
static void next_style(viewpoint *p)
{
    bool then_free = !p->is_player && !p->free && p->camera.style == CAMERA_STYLES - 1;
    set_style(p, (p->camera.style + !p->free) % CAMERA_STYLES);
    p->free = then_free;
}

bool viewpoint_apply(viewpoint *p, const room_picture *picture, ui_action action)
{
    switch (action.kind) {
    case DO_CAMERA:
        if (action.index >= 0 && action.index < CAMERA_STYLES)
            set_style(p, (camera_style)action.index);
        return true;
    case DO_NEXT_CAMERA:
        next_style(p);
        return true;
    case DO_SWITCH_PERSON:
        p->free = p->every_throw = false;
        camera_toggle_person(&p->camera, p->settings);
        return true;
    case DO_LOCK_ON:
        if (p->lock == LOCK_NONE)
            lock_on(p, picture);
        else
            p->lock = LOCK_NONE;
        return true;
    case DO_FOLLOW:
        follow(p, picture, action.index);
        return true;
    case DO_FREE_CAMERA:
        p->free = !p->free && !p->is_player;
        return true;
    default:
        return false;
    }
}

void viewpoint_show_every_throw(viewpoint *p)
{
    p->every_throw = true;
}

void viewpoint_look_round(viewpoint *p)
{
    p->looking_round = true;
}
