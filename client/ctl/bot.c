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
    FINAL_WAIT_MS = 20000,
};

/* What a bot knows on one tick. */
typedef struct {
    const view_setup *setup;
    const loaded_level *level;
    collide_scene scene;
    player_pose pose;
    uint64_t now_ns;
} bot_view;

static uint64_t after_ms(const bot_view *seen, uint32_t ms)
{
    return seen->now_ns + ms * MILLISECOND_NS;
}

static float level_distance(v3 a, v3 b)
{
    return v3_length((v3){a.x - b.x, 0, a.z - b.z});
}

/* No wall for the next moment, and floor at the end of it. */
static bool looks_clear(const bot_view *seen, uint16_t heading)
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

static void stroll(bot *self, const bot_view *seen)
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

static void follow_way(bot *self, const bot_view *seen)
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

static void end_search(bot_shared *shared)
{
    route_search_destroy(shared->search);
    loaded_level_release(shared->searched);
    shared->search = NULL;
    shared->searched = NULL;
    shared->searcher = NULL;
}

static void search_for_way(bot *self, bot_shared *shared, const bot_view *seen)
{
    if (!shared->searcher && seen->now_ns >= self->next_search_ns &&
        seen->pose.flags & POSE_GROUNDED) {
        shared->searcher = self;
        shared->searched = loaded_level_retain((loaded_level *)seen->level);
        shared->search = route_search_create(seen->setup, seen->scene, seen->pose.feet);
    }
    if (shared->searcher != self) {
        stroll(self, seen);
        return;
    }
    self->input.throttle = 0;
    route found;
    route_progress progress = route_search_step(shared->search, SEARCH_PLACES_PER_TICK, &found);
    if (progress == ROUTE_SEARCHING)
        return;
    end_search(shared);
    self->next_search_ns = after_ms(seen, NO_WAY_MS);
    if (progress == ROUTE_FOUND) {
        self->way = memory_copy(&found, sizeof found);
        self->next_stop = 0;
        self->stop_deadline_ns = after_ms(seen, STOP_MS);
    }
}

static void stop_seeking(bot *self, bot_shared *shared)
{
    leave_way(self);
    if (shared->searcher == self)
        end_search(shared);
}

static bool may_act(bot *self, const bot_view *seen)
{
    if (seen->now_ns < self->next_action_ns)
        return false;
    self->next_action_ns = after_ms(seen, ACTION_MS);
    return true;
}

static bool any_game_on(const bot *self)
{
    uint32_t count;
    const table_summary *tables = session_tables(self->session, &count);
    for (uint32_t table = 0; table < count; table++)
        if (tables[table].phase == GAME_PLAYING || tables[table].phase == GAME_PAUSED)
            return true;
    return false;
}

/* It leaves time for the others to sit down and to read the last standings. Among several tables
 * it leaves time for the final too. */
static void start_when_ready(bot *self, const bot_shared *shared, const bot_view *seen,
                             const game_state *game)
{
    uint32_t table_count, placed = table_layout_placed(session_layout(self->session));
    const table_summary *table = &session_tables(self->session, &table_count)[game->table];
    bool awaits_final = placed > 1 && game->phase == GAME_OVER;
    if (self->start_by_ns == 0 || (awaits_final && any_game_on(self))) {
        uint32_t pause_ms = awaits_final               ? FINAL_WAIT_MS
                            : game->phase == GAME_OVER ? STANDINGS_MS
                                                       : 0;
        self->start_by_ns = after_ms(seen, GATHERING_MS);
        self->next_action_ns = after_ms(seen, pause_ms);
    }
    uint32_t due = (shared->players + placed - 1 - game->table) / placed;
    if ((table->seated >= MIN(due, TABLE_SEATS_MAX) || seen->now_ns >= self->start_by_ns) &&
        !session_settings(self->session)->host_runs_games && may_act(self, seen))
        session_act(self->session, ACTION_GAME_START);
}

static void play_from_seat(bot *self, const bot_shared *shared, const bot_view *seen,
                           const game_state *game, uint8_t seat)
{
    if (!game_in_progress(game)) {
        start_when_ready(self, shared, seen, game);
        return;
    }
    if (self->start_by_ns != 0)
        self->start_by_ns = self->next_action_ns = 0;
    if (game->phase == GAME_PLAYING && game->turn == seat && !game->rolling &&
        !game->throw_waiting && may_act(self, seen))
        session_throw(self->session, random_between(&self->random, 0.3f, 0.7f));
}

/* True while the bot's walking is taken up with reaching the bowl. */
static bool play(bot *self, bot_shared *shared, const bot_view *seen)
{
    const session_status *status = session_get_status(self->session);
    const game_state *game = session_game(self->session);
    const view_setup *setup = seen->setup;
    uint32_t table_count, placed = table_layout_placed(session_layout(self->session));
    if (!game || placed == 0)
        return false;
    uint8_t seat = game_seat_of(game, &status->key), table = (uint8_t)(self->index % placed);
    if (seat != SEAT_NONE && game->seats[seat].slot != SLOT_NONE && game->table < placed) {
        play_from_seat(self, shared, seen, game, seat);
        return false;
    }
    if (status->table != TABLE_NONE ||
        session_tables(self->session, &table_count)[table].seated >= TABLE_SEATS_MAX)
        return false;
    if (status->protocol > 1) {
        if (may_act(self, seen))
            session_send_action(self->session, &(action_message){ACTION_SEAT, .table = table});
        return false;
    }
    if (view_at_bowl(&setup->bowl, setup->bowl_reach_m, seen->pose.feet)) {
        v3 to_bowl = v3_sub(setup->bowl.origin, seen->pose.feet);
        uint16_t heading = heading_toward(to_bowl.x, to_bowl.z);
        self->input = (character_input){heading, heading, THROTTLE_FULL / 4};
        if (may_act(self, seen))
            session_act(self->session, ACTION_SIT);
    } else if (self->way) {
        follow_way(self, seen);
    } else {
        search_for_way(self, shared, seen);
        return true;
    }
    if (shared->searcher == self)
        end_search(shared);
    return true;
}

static bool look_around(const bot *self, bot_shared *shared, bot_view *seen)
{
    seen->setup = session_setup(self->session);
    seen->level = session_level(self->session);
    if (session_get_status(self->session)->state != SESSION_LIVE || !seen->setup || !seen->level ||
        !session_own_pose(self->session, &seen->pose))
        return false;
    if (shared->placed_in != seen->level || shared->placed_for.epoch < seen->setup->epoch ||
        shared->placed_for.die_size_m != seen->setup->die_size_m) {
        const table_layout *layout = session_layout(self->session);
        bot_shared_free(shared);
        shared->tables = table_set_create(seen->setup->die_size_m);
        table_set_place(shared->tables, layout->bowls, layout->count, seen->level->solid);
        shared->placed_for = *seen->setup;
        shared->placed_in = loaded_level_retain((loaded_level *)seen->level);
    }
    seen->scene = *table_set_scene(shared->tables);
    return true;
}

void bot_step(bot *self, bot_shared *shared, uint64_t now_ns)
{
    bot_view seen = {.now_ns = now_ns};
    if (!look_around(self, shared, &seen) || seen.setup->epoch != self->epoch) {
        self->epoch = seen.setup ? seen.setup->epoch : 0;
        stop_seeking(self, shared);
        return;
    }
    if (shared->players == 0 || !play(self, shared, &seen)) {
        stop_seeking(self, shared);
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

void bot_shared_free(bot_shared *shared)
{
    end_search(shared);
    table_set_destroy(shared->tables);
    loaded_level_release(shared->placed_in);
    shared->tables = NULL;
    shared->placed_in = NULL;
}
