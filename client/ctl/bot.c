#include "client/ctl/bot.h"

#include "common/base/memory.h"

#include <stdlib.h>

enum {
    LOOK_MS = 300,
    HEADINGS_TRIED = 6,
    SEARCH_PLACES_PER_TICK = 24,
    STOPS_AHEAD = 4,
    STOP_MS = 1500,
    SEARCH_AGAIN_MS = 700,
    NO_WAY_MS = 5000,
    ACTION_MS = 500,
    STANDINGS_MS = 3000,
    GATHERING_MS = 5000,
};

/* What a bot knows on one tick. */
typedef struct {
    const view_setup *setup;
    const loaded_level *level;
    collide_scene scene;
    player_pose pose;
    uint64_t now_ns;
} senses;

static uint64_t after_ms(const senses *seen, uint32_t ms)
{
    return seen->now_ns + ms * MILLISECOND_NS;
}

static float level_distance(v3 a, v3 b)
{
    return v3_length((v3){a.x - b.x, 0, a.z - b.z});
}

/* No wall for the next moment, and floor at the end of it. */
static bool looks_clear(const senses *seen, uint16_t heading)
{
    const character_config *body = &seen->setup->character;
    float ahead_m = body->radius_m + body->walk_speed_mps * 0.5f;
    v3 eyes = v3_add(seen->pose.feet, (v3){0, 0.9f * body->height_m, 0});
    v3 forward = v3_scale(heading_direction(heading), ahead_m);
    v3 down = {0, -(body->height_m + ahead_m), 0};
    collide_hit hit;
    return !collide_ray(&seen->scene, eyes, forward, &hit) &&
           collide_ray(&seen->scene, v3_add(eyes, forward), down, &hit);
}

static void stroll(bot *self, const senses *seen)
{
    if (seen->now_ns < self->next_look_ns)
        return;
    float stride_m = seen->setup->character.walk_speed_mps * LOOK_MS / 1000;
    bool blocked = level_distance(seen->pose.feet, self->looked_from) < stride_m / 5;
    self->looked_from = seen->pose.feet;
    self->next_look_ns = after_ms(seen, LOOK_MS);
    if (!blocked && seen->now_ns < self->next_turn_ns && looks_clear(seen, self->input.heading))
        return;

    /* With nowhere clear, as on a narrow ledge, it paces to and fro. */
    uint16_t heading = (uint16_t)(self->input.heading + HEADING_STEPS / 2);
    for (uint32_t i = 0; i < HEADINGS_TRIED; i++) {
        uint16_t tried = (uint16_t)random_below(&self->random, HEADING_STEPS);
        if (looks_clear(seen, tried)) {
            heading = tried;
            break;
        }
    }
    bool jumps = blocked && random_below(&self->random, 4) == 0;
    self->input = (character_input){heading, heading, THROTTLE_FULL, jumps ? BUTTON_JUMP : 0};
    self->next_turn_ns = after_ms(seen, 1500 + random_below(&self->random, 3000));
}

static void leave_way(bot *self)
{
    free(self->way);
    self->way = NULL;
}

static void follow_way(bot *self, const senses *seen)
{
    /* The pose is a little old, and the input takes as long again to arrive. */
    v3 feet =
        v3_add_scaled(seen->pose.feet, (v3){seen->pose.velocity.x, 0, seen->pose.velocity.z}, 0.1f);
    const character_config *body = &seen->setup->character;
    uint32_t was_next = self->next_stop;
    for (uint32_t i = was_next; i < MIN(was_next + STOPS_AHEAD, self->way->count); i++) {
        v3 stop = self->way->stops[i].feet;
        if (level_distance(feet, stop) < 1.5f * body->radius_m &&
            abs_f(feet.y - stop.y) < body->height_m / 2)
            self->next_stop = i + 1;
    }
    if (self->next_stop != was_next)
        self->stop_deadline_ns = after_ms(seen, STOP_MS);
    if (self->next_stop == self->way->count || seen->now_ns > self->stop_deadline_ns) {
        leave_way(self);
        self->next_search_ns = after_ms(seen, SEARCH_AGAIN_MS);
        return;
    }
    const route_stop *stop = &self->way->stops[self->next_stop];
    uint16_t heading = heading_toward(stop->feet.x - feet.x, stop->feet.z - feet.z);
    bool jumps = stop->by_jump && seen->pose.flags & POSE_GROUNDED;
    self->input = (character_input){heading, heading, THROTTLE_FULL, jumps ? BUTTON_JUMP : 0};
}

static void end_search(bot_commons *commons)
{
    route_search_destroy(commons->search);
    loaded_level_release(commons->searched);
    commons->search = NULL;
    commons->searched = NULL;
    commons->searcher = NULL;
}

static void search_for_way(bot *self, bot_commons *commons, const senses *seen)
{
    if (!commons->searcher && seen->now_ns >= self->next_search_ns &&
        seen->pose.flags & POSE_GROUNDED) {
        commons->searcher = self;
        commons->searched = loaded_level_retain((loaded_level *)seen->level);
        commons->search = route_search_create(seen->setup, seen->scene, seen->pose.feet);
    }
    if (commons->searcher != self) {
        stroll(self, seen);
        return;
    }
    self->input.throttle = 0;
    route found;
    route_progress progress = route_search_step(commons->search, SEARCH_PLACES_PER_TICK, &found);
    if (progress == ROUTE_SEARCHING)
        return;
    end_search(commons);
    self->next_search_ns = after_ms(seen, NO_WAY_MS);
    if (progress == ROUTE_FOUND) {
        self->way = memory_copy(&found, sizeof found);
        self->next_stop = 0;
        self->stop_deadline_ns = after_ms(seen, STOP_MS);
    }
}

static void stop_seeking(bot *self, bot_commons *commons)
{
    leave_way(self);
    if (commons->searcher == self)
        end_search(commons);
}

static bool may_act(bot *self, const senses *seen)
{
    if (seen->now_ns < self->next_action_ns)
        return false;
    self->next_action_ns = after_ms(seen, ACTION_MS);
    return true;
}

static uint32_t count_present(const game_state *game)
{
    uint32_t count = 0;
    for (uint32_t seat = 0; seat < game->seat_count; seat++)
        count += game->seats[seat].slot != SLOT_NONE;
    return count;
}

static void play_from_seat(bot *self, const bot_commons *commons, const senses *seen, uint8_t seat)
{
    const game_state *game = session_game(self->session);
    if (game->phase == GAME_PLAYING || game->phase == GAME_PAUSED) {
        self->start_by_ns = 0;
        if (game->phase == GAME_PLAYING && game->turn == seat && !game->rolling &&
            may_act(self, seen))
            session_throw(self->session, random_between(&self->random, 0.3f, 0.7f));
        return;
    }
    /* It leaves time to read the last standings, and for the others to sit down. */
    if (self->start_by_ns == 0) {
        self->start_by_ns = after_ms(seen, GATHERING_MS);
        self->next_action_ns = after_ms(seen, game->phase == GAME_OVER ? STANDINGS_MS : 0);
    }
    if ((count_present(game) >= commons->players || seen->now_ns >= self->start_by_ns) &&
        may_act(self, seen))
        session_act(self->session, ACTION_GAME_START);
}

/* True while the bot's walking is taken up with reaching the bowl. */
static bool play(bot *self, bot_commons *commons, const senses *seen)
{
    const game_state *game = session_game(self->session);
    const view_setup *setup = seen->setup;
    uint8_t seat = game_seat_of(game, &session_get_status(self->session)->key);
    if (seat != SEAT_NONE && game->seats[seat].slot != SLOT_NONE) {
        play_from_seat(self, commons, seen, seat);
        return false;
    }
    if (setup->bowl.kind == BOWL_NONE || count_present(game) == TABLE_SEATS_MAX)
        return false;
    if (view_at_bowl(&setup->bowl, setup->bowl_reach_m, seen->pose.feet)) {
        v3 to_bowl = v3_sub(setup->bowl.origin, seen->pose.feet);
        uint16_t heading = heading_toward(to_bowl.x, to_bowl.z);
        self->input = (character_input){heading, heading, THROTTLE_FULL / 4};
        if (may_act(self, seen))
            session_act(self->session, ACTION_SIT);
    } else if (self->way) {
        follow_way(self, seen);
    } else {
        search_for_way(self, commons, seen);
        return true;
    }
    if (commons->searcher == self)
        end_search(commons);
    return true;
}

static bool sense(const bot *self, bot_commons *commons, senses *seen)
{
    seen->setup = session_setup(self->session);
    seen->level = session_level(self->session);
    if (session_get_status(self->session)->state != SESSION_LIVE || !seen->setup || !seen->level ||
        !session_own_pose(self->session, &seen->pose))
        return false;
    if (commons->table_die_size_m != seen->setup->die_size_m) {
        bot_commons_free(commons);
        commons->table_die_size_m = seen->setup->die_size_m;
        commons->table = table_create(seen->setup->die_size_m);
    }
    const bowl_site *bowl = &seen->setup->bowl;
    collide_scene *scene = &commons->scene;
    if (scene->level != seen->level->solid || v3_distance(scene->prop_origin, bowl->origin) > 0)
        *scene = table_character_scene(commons->table, bowl, seen->level->solid);
    seen->scene = *scene;
    return true;
}

void bot_step(bot *self, bot_commons *commons, uint64_t now_ns)
{
    senses seen = {.now_ns = now_ns};
    if (!sense(self, commons, &seen) || seen.setup->epoch != self->epoch) {
        self->epoch = seen.setup ? seen.setup->epoch : 0;
        stop_seeking(self, commons);
        return;
    }
    if (!self->plays || !play(self, commons, &seen)) {
        stop_seeking(self, commons);
        stroll(self, &seen);
    }
    session_set_input(self->session, self->input);
    self->input.buttons = 0;
}

void bot_free(bot *self)
{
    leave_way(self);
    session_destroy(self->session);
}

void bot_commons_free(bot_commons *commons)
{
    end_search(commons);
    table_destroy(commons->table);
    commons->table = NULL;
    commons->scene = (collide_scene){0};
}
