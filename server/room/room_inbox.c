#include "server/room/room_internal.h"

#include "server/room/members/names.h"

#define CHAT_PER_S 1
#define CHAT_BURST 6
#define ALL_CHATS_PER_S 10
#define ALL_CHATS_BURST 40
#define ACTION_PER_S 5
#define ACTION_BURST 10
#define RESPAWN_PER_S (1.0 / 3)
#define RESPAWN_BURST 1

_Static_assert((int)THROW_STRENGTH_STEPS == (int)STRENGTH_FULL, "strength passes straight through");

static void refuse_as_too_soon(room *r, member *m)
{
    r->totals.messages_dropped++;
    room_event refused = {.tick = world_tick(r->world),
                          .kind = EVENT_REFUSED,
                          .slot = m->slot,
                          .refusal = REFUSAL_TOO_SOON};
    news_tell(r, m, &(room_message){.kind = TELLS_EVENT, .event = refused});
}

static void start_watching(room *r, member *m, uint32_t epoch)
{
    if (!m->snapshot_sender || m->watching || epoch != r->setup.view.epoch)
        return;
    m->watching = true;
    m->viewpoint = r->setup.view.bowl.origin;
    snapshot_sender_forget(m->snapshot_sender);

    world_player player;
    bool placed = m->slot != SLOT_NONE && world_get_player(r->world, m->slot, &player);
    input_buffer_reset(&m->inputs, placed ? character_facing(player.character) : 0);
    if (m->slot != SLOT_NONE)
        roster_set_parked(r, m->slot, false);
}

static void chat(room *r, member *m, const char *text)
{
    if (m->role == ROLE_CONSOLE || names_alike(text, ""))
        return;
    if (sanctions_has_key(&r->mutes, &m->identity.key))
        news_notice(r, m, "An administrator has muted you.");
    else if (!rate_limit_take(&m->chats, CHAT_PER_S, CHAT_BURST, r->now_ns) ||
             !rate_limit_take(&r->all_chats, ALL_CHATS_PER_S, ALL_CHATS_BURST, r->now_ns))
        refuse_as_too_soon(r, m);
    else
        news_speak(r, EVENT_CHAT, m, text);
}

static void act(room *r, member *m, action_message action)
{
    static const command_kind commands[ACTION_COUNT] = {
        [ACTION_SIT] = COMMAND_SIT,
        [ACTION_STAND] = COMMAND_STAND,
        [ACTION_THROW] = COMMAND_THROW,
        [ACTION_RESPAWN] = COMMAND_RESPAWN,
        [ACTION_GAME_START] = COMMAND_GAME_START,
        [ACTION_GAME_PAUSE] = COMMAND_GAME_PAUSE,
        [ACTION_GAME_RESUME] = COMMAND_GAME_RESUME,
        [ACTION_GAME_STOP] = COMMAND_GAME_STOP,
    };
    if (m->role != ROLE_PLAYER || !m->watching)
        return;
    if (!rate_limit_take(&m->actions, ACTION_PER_S, ACTION_BURST, r->now_ns) ||
        (action.kind == ACTION_RESPAWN &&
         !rate_limit_take(&r->avatars[m->slot].respawns, RESPAWN_PER_S, RESPAWN_BURST, r->now_ns)))
        refuse_as_too_soon(r, m);
    else if (action.kind == ACTION_THROW)
        room_command(r, throw_source_command(&r->throws, world_tick(r->world) + 1, m->slot,
                                             action.strength));
    else
        room_command(r, (command){.kind = (uint8_t)commands[action.kind], .slot = m->slot});
}

static bool receive_control(room *r, member *m, const link_event *event)
{
    client_message message;
    if (!client_message_read(event->data, event->size, &message) ||
        (message.kind == SAYS_HELLO) == m->admitted)
        return false;
    switch (message.kind) {
    case SAYS_HELLO:
        admission_consider(r, m, &message.hello);
        break;
    case SAYS_READY:
        start_watching(r, m, message.epoch);
        break;
    case SAYS_CHAT:
        chat(r, m, message.chat);
        break;
    case SAYS_ACTION:
        act(r, m, message.action);
        break;
    default:
        requests_handle(r, m, &message.request);
        break;
    }
    return true;
}

static bool receive_inputs(room *r, member *m, const link_event *event)
{
    input_packet packet = {0};
    wire w = wire_reader(event->data, event->size);
    if (!input_packet_serialize(&w, &packet))
        return false;
    if (!m->watching || packet.epoch != (uint8_t)r->setup.view.epoch)
        return true;

    snapshot_sender_acknowledge(m->snapshot_sender, packet.acks);
    input_buffer_receive(&m->inputs, &packet, world_tick(r->world) + 1);
    const int32_t *metres = packet.viewpoint_m;
    if (packet.has_viewpoint)
        m->viewpoint = (v3){(float)metres[0], (float)metres[1], (float)metres[2]};
    return true;
}

static bool receive_message(room *r, member *m, const link_event *event)
{
    if (event->channel == CHANNEL_CONTROL)
        return receive_control(r, m, event);
    if (event->channel == CHANNEL_STATE)
        return receive_inputs(r, m, event);
    return m->admitted && level_server_receive(r->level_server, m->peer, m->admin, event->data,
                                               event->size, r->now_ns);
}

void inbox_receive(room *r, member *m, const link_event *event)
{
    if (!receive_message(r, m, event))
        roster_dismiss(r, m, CLOSE_PROTOCOL, NULL);
}
