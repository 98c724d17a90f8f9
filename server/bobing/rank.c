#include "server/bobing/rank.h"

typedef struct {
    uint8_t of[7];     /* how many dice show each face */
    uint8_t commonest; /* a face */
    uint8_t most;      /* dice that show it */
    uint8_t sum;
} tally;

static tally tally_faces(const uint8_t faces[DICE_COUNT])
{
    tally t = {0};
    for (int die = 0; die < DICE_COUNT; die++) {
        t.sum += faces[die];
        if (++t.of[faces[die]] > t.most) {
            t.most++;
            t.commonest = faces[die];
        }
    }
    return t;
}

static const bobing_rank rank_by_reds[] = {RANK_NONE,       RANK_ONE_RED,   RANK_TWO_REDS,
                                           RANK_THREE_REDS, RANK_FOUR_REDS, RANK_FIVE_REDS,
                                           RANK_SIX_REDS};

static bobing_rank xiamen_rank(tally t)
{
    if (t.of[4] == 4 && t.of[1] == 2)
        return RANK_GOLD_FLOWER;
    if (t.most == 1)
        return RANK_STRAIGHT;
    if (t.commonest == 4 || t.most < 4)
        return rank_by_reds[t.of[4]];
    if (t.most == 6)
        return t.commonest == 1 ? RANK_SIX_ONES : RANK_SIX_BLACKS;
    return t.most == 5 ? RANK_FIVE_ALIKE : RANK_FOUR_ALIKE;
}

static bobing_rank simple_rank(tally t)
{
    if (t.of[4] == 4 && t.of[2] == 2)
        return RANK_GOLD_FLOWER;
    if (t.most == 1)
        return RANK_STRAIGHT;
    if (t.of[4] > 0)
        return rank_by_reds[t.of[4]];
    if (t.most == 4)
        return RANK_FOUR_ALIKE;
    return t.of[6] == 6 ? RANK_SIX_BLACKS : t.of[6] == 5 ? RANK_FIVE_ALIKE : RANK_NONE;
}

bobing_rank rank_of(const uint8_t faces[DICE_COUNT], rank_table table)
{
    return table == RANKS_SIMPLE ? simple_rank(tally_faces(faces))
                                 : xiamen_rank(tally_faces(faces));
}

bool rank_is_champion(bobing_rank rank)
{
    return rank <= RANK_FOUR_REDS;
}

uint32_t rank_champion_strength(const uint8_t faces[DICE_COUNT], const game_rules *rules)
{
    bobing_rank rank = rank_of(faces, rules->ranks);
    if (!rank_is_champion(rank))
        return 0;
    tally t = tally_faces(faces);
    uint32_t spare = t.sum - t.most * t.commonest;
    bool face_first =
        rank == RANK_SIX_BLACKS || (rank == RANK_FIVE_ALIKE && rules->five_alike_by_face);
    return (RANK_STRAIGHT - rank) << 16 | (face_first ? t.commonest : 0u) << 8 | spare;
}

void rank_count_rolls(rank_table table, uint32_t counts[RANK_COUNT])
{
    memset(counts, 0, RANK_COUNT * sizeof *counts);
    for (uint32_t roll = 0; roll < 6 * 6 * 6 * 6 * 6 * 6; roll++) {
        uint8_t faces[DICE_COUNT];
        for (uint32_t die = 0, rest = roll; die < DICE_COUNT; die++, rest /= 6)
            faces[die] = (uint8_t)(rest % 6 + 1);
        counts[rank_of(faces, table)]++;
    }
}
