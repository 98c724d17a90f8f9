#include "server/import/spawn/floor_search.h"

#include "common/base/memory.h"
#include "common/math/trig.h"
#include "server/import/spawn/votes.h"

#include <stdlib.h>

enum { CANDIDATES = 160, REFINEMENTS = 4, FACINGS = 16, FACING_STEPS = HEADING_STEPS / FACINGS };

#define NEIGHBOURHOOD_M 20.0f
#define WORTHWHILE_GAIN 1.02f

typedef struct {
    v3 place;
    float roominess;
    float ceiling; /* the most that its score can be */
} candidate;

typedef struct {
    const floor_probe *probe;
    ballot votes;
} floor_hunt;

/* What a vote is worth at `place`: less from afar, and much less from another height. */
static float vote_worth(const vote *from, v3 place)
{
    v3 offset = v3_sub(from->place, place);
    float far = (offset.x * offset.x + offset.z * offset.z) / (NEIGHBOURHOOD_M * NEIGHBOURHOOD_M);
    return from->weight / ((1 + far) * (1 + offset.y * offset.y / 4));
}

static candidate make_candidate(const floor_hunt *hunt, v3 place)
{
    candidate made = {place, probe_roominess(hunt->probe, place)};
    for (uint32_t i = 0; i < hunt->votes.count; i++)
        made.ceiling += made.roominess * vote_worth(&hunt->votes.items[i], place);
    return made;
}

/* `by_facing`, which may be NULL, gathers how much there is to see in each direction. */
static float support(const floor_hunt *hunt, v3 place, float *by_facing)
{
    float total = 0;
    for (uint32_t i = 0; i < hunt->votes.count; i++) {
        const vote *from = &hunt->votes.items[i];
        float worth = vote_worth(from, place);
        if (worth < 0.01f * from->weight || !probe_sees(hunt->probe, place, from->place))
            continue;
        total += worth;
        if (by_facing) {
            v3 offset = v3_sub(from->place, place);
            uint16_t heading = (uint16_t)(heading_toward(offset.x, offset.z) + FACING_STEPS / 2);
            by_facing[heading / FACING_STEPS] += worth * v3_length(offset);
        }
    }
    return total;
}

/* 0 as soon as it is clear that the score cannot pass `to_beat`. */
static float score(const floor_hunt *hunt, const candidate *entry, float to_beat)
{
    if (entry->ceiling <= to_beat)
        return 0;
    float plausibility = probe_plausibility(hunt->probe, entry->place);
    if (entry->ceiling * plausibility <= to_beat)
        return 0;
    return entry->roominess * plausibility * support(hunt, entry->place, NULL);
}

static int compare_candidates(const void *left, const void *right)
{
    const candidate *a = left, *b = right;
    const float keys[][2] = {{b->ceiling, a->ceiling},
                             {a->place.y, b->place.y},
                             {a->place.x, b->place.x},
                             {a->place.z, b->place.z}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

/* The central votes and a spread of the rest, most promising first. Returns how many. */
static uint32_t list_candidates(const floor_hunt *hunt, candidate *candidates)
{
    const ballot *votes = &hunt->votes;
    uint32_t central = MIN(votes_afford(votes, VOTES_CENTRAL_MAX), votes->central);
    uint32_t others = votes->count - central, spread = MIN(votes_afford(votes, CANDIDATES), others);
    for (uint32_t i = 0; i < central; i++)
        candidates[i] = make_candidate(hunt, votes->items[i].place);
    for (uint32_t i = 0; i < spread; i++)
        candidates[central + i] =
            make_candidate(hunt, votes->items[central + i * others / spread].place);
    qsort(candidates, central + spread, sizeof *candidates, compare_candidates);
    return central + spread;
}

/* Walks a few strides at a time toward a better score. */
static v3 refine(const floor_hunt *hunt, v3 best, float best_score)
{
    for (int round = 0; round < REFINEMENTS && hunt->votes.effort > 0.1f; round++) {
        v3 from = best, end, feet;
        for (int i = 0; i < 8; i++) {
            v3 direction = heading_direction((uint16_t)(i * HEADING_STEPS / 8));
            if (probe_walk(hunt->probe, from, direction, round < 2 ? 2 : 0.5f, &end) == 0 ||
                !probe_stand(hunt->probe, end, &feet))
                continue;
            candidate step = make_candidate(hunt, end);
            float step_score = score(hunt, &step, best_score * WORTHWHILE_GAIN);
            if (step_score > best_score * WORTHWHILE_GAIN) {
                best = end;
                best_score = step_score;
            }
        }
    }
    return best;
}

static uint16_t best_facing(const floor_hunt *hunt, v3 place)
{
    float by_facing[FACINGS] = {0}, most = 0;
    support(hunt, place, by_facing);
    int best = 0;
    for (int i = 0; i < FACINGS; i++) {
        float view = by_facing[(i + FACINGS - 1) % FACINGS] + 2 * by_facing[i] +
                     by_facing[(i + 1) % FACINGS];
        if (view > most) {
            most = view;
            best = i;
        }
    }
    return (uint16_t)(best * FACING_STEPS);
}

bool floor_search(const level *source, const floor_probe *probe, v3 *place, uint16_t *facing)
{
    floor_hunt hunt = {probe};
    votes_gather(source, probe, &hunt.votes);
    candidate candidates[VOTES_CENTRAL_MAX + CANDIDATES];
    uint32_t count = list_candidates(&hunt, candidates);
    if (count == 0)
        return false;

    v3 best = candidates[0].place;
    float best_score = 0;
    for (uint32_t i = 0; i < count; i++) {
        float its_score = score(&hunt, &candidates[i], best_score);
        if (its_score > best_score) {
            best = candidates[i].place;
            best_score = its_score;
        }
    }
    *place = refine(&hunt, best, best_score);
    *facing = best_facing(&hunt, *place);
    return true;
}
