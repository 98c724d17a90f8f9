#include "server/room/room_facts.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdlib.h>

struct room_facts {
    room_facts_config uses;
    char fallback_name[NAME_BYTES];
    room_info info;
    setup_message setup;
    table_layout layout;
    room_health health;
    member_ref *waiting; /* for a setup whose files are being made */
    size_t waiting_count, waiting_capacity;
};

static void read_setup(room_facts *self)
{
    const world *w = self->uses.world;
    world_setup(w, &self->setup.view);
    if (self->uses.die_model)
        self->setup.view.die_model = self->uses.die_model->hash;
    self->setup.triangles = level_triangles(&world_level(w)->contents);
    self->layout = *world_layout(w);
}

static void read_settings(room_facts *self)
{
    self->info.settings = world_settings(self->uses.world)->evening;
    if (!self->info.settings.name[0])
        memcpy(self->info.settings.name, self->fallback_name, NAME_BYTES);
}

room_facts *room_facts_create(const room_facts_config *config)
{
    room_facts *self = memory_zeroed(1, sizeof *self);
    self->uses = *config;
    if (config->name)
        text_clean(self->fallback_name, NAME_BYTES, config->name, strlen(config->name));
    self->info = (room_info){.predictable = config->predictable,
                             .has_password = config->has_password,
                             .recorded = config->recorded};
    read_settings(self);
    read_setup(self);
    return self;
}

void room_facts_destroy(room_facts *self)
{
    free(self->waiting);
    free(self);
}

const view_setup *room_facts_setup(const room_facts *self)
{
    return &self->setup.view;
}

/* False while the files that an old client can read are being made. */
static bool try_to_send_setup(room_facts *self, const member *m)
{
    room_message message = {TELLS_SETUP, .setup = self->setup};
    view_setup *view = &message.setup.view;
    if (m->version == 1 && m->role != ROLE_CONSOLE &&
        !level_server_format_1(self->uses.level_server, &view->level, &view->die_model))
        return false;
    broadcast_to_peer(self->uses.broadcast, m->peer, &message);
    return true;
}

static void send_setup(room_facts *self, const member *m)
{
    if (try_to_send_setup(self, m))
        return;
    self->waiting = memory_reserve(self->waiting, &self->waiting_capacity, self->waiting_count + 1,
                                   sizeof *self->waiting);
    self->waiting[self->waiting_count++] = member_ref_of(m);
}

void room_facts_step(room_facts *self)
{
    for (; self->waiting_count > 0; self->waiting_count--) {
        const member *m = roster_follow(self->uses.roster, self->waiting[self->waiting_count - 1]);
        if (m && !try_to_send_setup(self, m))
            return;
    }
}

void room_facts_greet(room_facts *self, const member *m, bool locked)
{
    broadcast *messages = self->uses.broadcast;
    room_message welcome = {TELLS_WELCOME,
                            .welcome = {.tick = world_tick(self->uses.world),
                                        .slot = m->slot,
                                        .players_max = roster_slots_max(self->uses.roster),
                                        .admin = m->admin,
                                        .locked = locked}};
    const char *name = self->info.settings.name;
    text_copy(welcome.welcome.room_name, NAME_BYTES, name[0] ? name : "Moonroom");
    memcpy(welcome.welcome.name, m->identity.name, NAME_BYTES);
    broadcast_to_peer(messages, m->peer, &welcome);
    broadcast_to_peer(messages, m->peer, &(room_message){TELLS_INFO, .info = &self->info});
    roster_introduce(self->uses.roster, m);
    announcer_send_summaries(self->uses.announcer, m->peer);
    broadcast_to_peer(messages, m->peer, &(room_message){TELLS_LAYOUT, .layout = &self->layout});
    send_setup(self, m);
    if (m->admin && (self->health.disk != DISK_SOUND || self->health.overload != OVERLOAD_NONE))
        broadcast_to_peer(messages, m->peer, &(room_message){TELLS_HEALTH, .health = self->health});
}

void room_facts_adopt_setup(room_facts *self)
{
    read_setup(self);
    broadcast_to_all(self->uses.broadcast, &(room_message){TELLS_LAYOUT, .layout = &self->layout});
    self->waiting_count = 0;
    const member *m;
    for (peer_id at = 0; (m = roster_next(self->uses.roster, &at));)
        if (m->admitted)
            send_setup(self, m);
}

static void announce_info(room_facts *self)
{
    broadcast_to_all(self->uses.broadcast, &(room_message){TELLS_INFO, .info = &self->info});
}

void room_facts_adopt_settings(room_facts *self)
{
    self->fallback_name[0] = '\0';
    read_settings(self);
    announce_info(self);
}

void room_facts_set_has_password(room_facts *self, bool has_password)
{
    self->info.has_password = has_password;
    announce_info(self);
}

void room_facts_set_links(room_facts *self, const char *link, const char *invite)
{
    text_clean(self->info.link, LINK_ADDRESS_BYTES, link, strlen(link));
    text_clean(self->info.invite, LINK_ADDRESS_BYTES, invite, strlen(invite));
    announce_info(self);
}

static void set_health(room_facts *self, uint8_t *state, uint8_t now, const char *text)
{
    if (*state == now)
        return;
    *state = now;
    text_clean(self->health.text, sizeof self->health.text, text, strlen(text));
    broadcast_to_admins(self->uses.broadcast,
                        &(room_message){TELLS_HEALTH, .health = self->health});
}

void room_facts_set_disk(room_facts *self, disk_state disk, const char *text)
{
    set_health(self, &self->health.disk, (uint8_t)disk, text);
}

void room_facts_set_overload(room_facts *self, overload_cause cause, const char *text)
{
    set_health(self, &self->health.overload, (uint8_t)cause, text);
}
