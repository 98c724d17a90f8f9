#include "client/session/live/picture_builder.h"

#include "client/session/live/dice_track.h"
#include "client/session/live/prediction.h"
#include "client/session/live/tick_clock.h"
#include "client/session/live/track.h"
#include "common/base/memory.h"

#include <stdlib.h>

#define STANDING_MPS_MOST 1.0f

struct picture_builder {
    const replica *state;
    bool predicts;
    const loaded_level *level, *die_model;
    table_set *tables;

    uint32_t period_ticks; /* between snapshots */
    track *tracks;         /* by slot */
    size_t track_capacity;
    dice_track *dice[TABLES_MAX]; /* NULL until a snapshot has held that table */
    prediction prediction;

    bool has_poses;
    uint64_t drawn_ns;
    view_snapshot poses;
};

picture_builder *picture_builder_create(const replica *state, bool predicts)
{
    picture_builder *self = memory_zeroed(1, sizeof *self);
    self->state = state;
    self->predicts = predicts;
    return self;
}

static void forget_tracks(picture_builder *self)
{
    free(self->tracks);
    self->tracks = NULL;
    self->track_capacity = 0;
    for (uint32_t table = 0; table < TABLES_MAX; table++) {
        free(self->dice[table]);
        self->dice[table] = NULL;
    }
}

void picture_builder_destroy(picture_builder *self)
{
    if (!self)
        return;
    forget_tracks(self);
    table_set_destroy(self->tables);
    prediction_free(&self->prediction);
    free(self);
}

static uint16_t own_slot(const picture_builder *self)
{
    return replica_welcome(self->state)->slot;
}

static const view_setup *setup_of(const picture_builder *self)
{
    return &replica_setup(self->state)->view;
}

void picture_builder_set_level(picture_builder *self, const loaded_level *arena,
                               const loaded_level *die_model)
{
    const table_layout *layout = replica_layout(self->state);
    self->level = arena;
    self->die_model = die_model;
    table_set_destroy(self->tables);
    self->tables = table_set_create(setup_of(self)->die_size_m);
    table_set_place(self->tables, layout->bowls, layout->count, arena ? arena->solid : NULL);
    prediction_begin(&self->prediction, &setup_of(self)->character, *table_set_scene(self->tables));
}

void picture_builder_restart(picture_builder *self, bool kept)
{
    self->has_poses &= kept && self->poses.epoch == setup_of(self)->epoch &&
                       self->poses.table_count == replica_layout(self->state)->count;
    forget_tracks(self);
}

void picture_builder_add_pose(picture_builder *self, const snapshot_head *head, uint16_t slot,
                              const player_pose *pose)
{
    size_t had = self->track_capacity;
    if (slot >= had) {
        self->tracks =
            memory_reserve(self->tracks, &self->track_capacity, slot + 1u, sizeof(track));
        memset(self->tracks + had, 0, (self->track_capacity - had) * sizeof(track));
    }
    track_add(&self->tracks[slot], head->tick, pose, head->period_ticks);
}

static void find_bystanders(picture_builder *self, v3 feet, uint32_t snapshot_tick)
{
    prediction *own = &self->prediction;
    const character_config *body = &setup_of(self)->character;
    uint32_t lead_ticks = own->tick - MIN(own->tick, snapshot_tick) + SNAPSHOT_PERIOD_TICKS_MAX;
    float reach_m = 2 * body->radius_m + body->run_speed_mps * (float)lead_ticks * TICK_S;
    uint32_t slot_count;
    replica_roster(self->state, &slot_count);
    slot_count = body->collide_players ? MIN((uint32_t)self->track_capacity, slot_count) : 0;

    own->bystander_count = 0;
    for (uint32_t slot = 0; slot < slot_count && own->bystander_count < BYSTANDERS_MAX; slot++) {
        const player_pose *other = track_latest(&self->tracks[slot]);
        if (slot != own_slot(self) && other->flags & POSE_PRESENT &&
            v3_within(other->velocity, STANDING_MPS_MOST) &&
            v3_distance(other->feet, feet) < reach_m)
            own->bystanders[own->bystander_count++] = other->feet;
    }
}

/* A room whose characters have another form is still playable, without prediction. */
static float correct_prediction(picture_builder *self, const snapshot_head *head,
                                const input_log *inputs, bool teleported)
{
    character_state exact;
    memcpy(&exact, head->own.words, sizeof exact);
    if (!self->predicts || !self->level || own_slot(self) == SLOT_NONE || !head->own.present ||
        head->own.word_count * 4 != sizeof exact || !character_state_valid(&exact))
        return 0;
    find_bystanders(self, character_feet(&exact), head->tick);
    return prediction_correct(&self->prediction, inputs, head->tick, &exact, teleported);
}

float picture_builder_add_head(picture_builder *self, const snapshot_head *head,
                               const input_log *inputs, bool teleported)
{
    self->period_ticks = head->period_ticks;
    for (const snapshot_table *at = head->tables; at < head->tables + head->table_count; at++) {
        if (!self->dice[at->table])
            self->dice[at->table] = memory_zeroed(1, sizeof(dice_track));
        dice_track_add(self->dice[at->table], head->tick, &at->dice, setup_of(self)->die_size_m);
    }
    return correct_prediction(self, head, inputs, teleported);
}

uint32_t picture_builder_predict(picture_builder *self, const input_log *inputs)
{
    return prediction_advance(&self->prediction, inputs);
}

static void place_self(picture_builder *self, double input_tick, float elapsed_s)
{
    prediction *own = &self->prediction;
    uint16_t slot = own_slot(self);
    if (!own->started || slot >= MIN(self->poses.slot_count, self->track_capacity))
        return;
    player_pose *pose = &self->poses.players[slot];
    pose->teleports = track_latest(&self->tracks[slot])->teleports;
    prediction_pose(own, clamp_f((float)(input_tick - own->tick), 0, 1), elapsed_s, pose);
}

void picture_builder_advance(picture_builder *self, picture_time time)
{
    uint64_t now_ns = MAX(time.now_ns, self->drawn_ns);
    double elapsed_ticks = self->has_poses ? ticks_of_ns(now_ns - self->drawn_ns) : 0;
    self->has_poses = true;
    self->drawn_ns = now_ns;

    view_snapshot *poses = &self->poses;
    poses->tick = (uint32_t)fmin(fmax(time.view_tick, 0), UINT32_MAX);
    poses->epoch = setup_of(self)->epoch;
    poses->table_count = replica_layout(self->state)->count;
    for (uint32_t table = 0; table < poses->table_count; table++)
        poses->table_dice[table] =
            self->dice[table] ? dice_track_at(self->dice[table], time.view_tick) : (dice_poses){0};

    const roster_entry *roster = replica_roster(self->state, &poses->slot_count);
    for (uint32_t slot = 0; slot < poses->slot_count; slot++) {
        poses->players[slot] = (player_pose){0};
        if (slot < self->track_capacity && roster[slot].in_use)
            poses->players[slot] = track_advance(&self->tracks[slot], time.view_tick, elapsed_ticks,
                                                 self->period_ticks);
    }
    place_self(self, time.input_tick, (float)elapsed_ticks * TICK_S);
}

bool picture_builder_get(const picture_builder *self, room_picture *picture)
{
    const replica *state = self->state;
    uint8_t viewed = replica_viewed_table(state), own = replica_own_table(state);
    const game_state *game = replica_shown_game(state, viewed);
    if (!self->has_poses || !game)
        return false;
    uint32_t slot_count;
    const game_state *own_game = replica_shown_game(state, own);
    *picture = (room_picture){
        .setup = setup_of(self),
        .level = self->level,
        .die_model = self->die_model,
        .game = game,
        .roster = replica_roster(state, &slot_count),
        .poses = &self->poses,
        .self = own_slot(self) < self->poses.slot_count ? own_slot(self) : SLOT_NONE,
        .evening = &replica_info(state)->settings,
        .layout = replica_layout(state),
        .tables = self->tables,
        .summaries = replica_summaries(state),
        .viewed_table = viewed,
        .own_table = own_game ? own : TABLE_NONE,
        .own_game = own_game,
    };
    return true;
}
