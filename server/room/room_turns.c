/* Clients take turns to be sent their snapshot and news, so that every tick has the same share of
 * the work. */
#include "server/room/room_internal.h"

#include "common/base/memory.h"

enum { CROWD_PLAYERS = 256, CROWD_NEWS_TURNS = 5 };

static void send_snapshot(room *r, member *m, snapshot_sender_budget budget)
{
    snapshot_sender_turn turn = {.budget = budget,
                                 .epoch = (uint8_t)r->setup.view.epoch,
                                 .echo = input_buffer_echo(&m->inputs, r->poses.tick),
                                 .viewpoint = m->viewpoint};
    world_player player;
    if (m->role == ROLE_PLAYER && world_get_player(r->world, m->slot, &player)) {
        turn.own = player.character;
        turn.viewpoint = character_feet(player.character);
        turn.slot = m->slot;
        turn.latest_input_tick = m->inputs.latest_tick;
    }
    uint8_t packet[SNAPSHOT_SENDER_BUFFER_BYTES];
    size_t size = snapshot_sender_write(m->snapshot_sender, &r->poses, &turn, packet);
    link_send(r->link, m->peer, CHANNEL_STATE, packet, size);
    r->totals.snapshots_sent++;
}

static const member *member_at(const room *r, uint32_t peer)
{
    return peer < r->peer_count ? r->members[peer] : NULL;
}

/* Each step needs a pointer that the one before has loaded, so they run a turn apart. */
static void prefetch_turns(const room *r, peer_id peer, uint32_t stride)
{
    const member *third = member_at(r, peer + 3 * stride),
                 *second = member_at(r, peer + 2 * stride), *next = member_at(r, peer + stride);
    if (third)
        memory_prefetch(third, sizeof *third);
    if (second && second->watching)
        snapshot_sender_prefetch_head(second->snapshot_sender);
    if (next && next->watching)
        snapshot_sender_prefetch_rest(next->snapshot_sender, &r->poses);
}

/* While a crowd arrives, telling everyone at every turn would treble the room's packets. */
static bool news_is_due(const room *r, const member *m, uint32_t period_ticks)
{
    uint32_t turn = (world_tick(r->world) + m->peer) / period_ticks;
    return m->outbox.pressing || r->role_counts[ROLE_PLAYER] <= CROWD_PLAYERS ||
           turn % CROWD_NEWS_TURNS == 0;
}

/* A client's news goes with its snapshot, in the same turn. */
void turns_send(room *r)
{
    if (r->role_counts[ROLE_PLAYER] + r->role_counts[ROLE_SPECTATOR] > 0) {
        world_snapshot(r->world, r->view);
        snapshot_history_add(&r->poses, r->view, r->setup.view.die_size_m);
    }
    snapshot_sender_budget budget = snapshot_sender_budget_for(r->role_counts[ROLE_PLAYER]);
    peer_id first = world_tick(r->world) % budget.period_ticks;
    for (peer_id peer = first; peer < r->peer_count; peer += budget.period_ticks) {
        prefetch_turns(r, peer, budget.period_ticks);
        member *m = r->members[peer];
        if (!m)
            continue;
        if (m->outbox.overflowed) {
            roster_dismiss(r, m, CLOSE_STALLED, NULL);
            continue;
        }
        size_t news_bytes = news_is_due(r, m, budget.period_ticks)
                                ? outbox_send(&m->outbox, r->link, peer, NEWS_BYTES_PER_TURN)
                                : 0;
        if (!m->watching)
            continue;
        if (news_bytes > 0)
            snapshot_sender_charge(m->snapshot_sender, news_bytes + LINK_STATE_OVERHEAD_BYTES);
        send_snapshot(r, m, budget);
    }
}
