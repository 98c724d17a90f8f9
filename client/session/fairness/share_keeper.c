#include "client/session/fairness/share_keeper.h"

static void draw_share(share_keeper *self, uint64_t now_ns)
{
    self->committed = true;
    self->share = witness_share_random();
    self->commitment = witness_commit(&self->share);
    self->committed_ns = now_ns;
}

client_message share_keeper_commit(share_keeper *self, uint64_t now_ns)
{
    draw_share(self, now_ns);
    return (client_message){.kind = SAYS_COMMIT, .commitment = self->commitment};
}

static bool is_called_on(const share_keeper *self, const throw_challenge *challenge, uint16_t slot)
{
    for (uint32_t i = 0; i < challenge->witness_count; i++) {
        const witness_entry *entry = &challenge->witnesses[i];
        if (entry->slot == slot && entry->committed &&
            witness_share_matches(&self->share, &entry->commitment))
            return true;
    }
    return false;
}

bool share_keeper_reveal(share_keeper *self, const throw_challenge *challenge, uint16_t slot,
                         uint64_t now_ns, client_message *reveal)
{
    if (!self->committed || challenge->predictable || !is_called_on(self, challenge, slot))
        return false;
    witness_share used = self->share;
    draw_share(self, now_ns);
    const throw_announcement *announced = &challenge->announcement;
    *reveal = (client_message){
        SAYS_REVEAL, .reveal = {announced->table, announced->serial, used, self->commitment}};
    return true;
}
