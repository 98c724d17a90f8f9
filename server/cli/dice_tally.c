#include "server/cli/dice_tally.h"

#include <math.h>

/* The chi-square distribution describes only cells that expect about this many. */
enum { EXPECTED_MIN = 5 };

void dice_tally_add(dice_tally *tally, const uint8_t faces[DICE_COUNT], rank_table table)
{
    tally->throws++;
    tally->ranks[rank_of(faces, table)]++;
    for (int a = 0, pair = 0; a < DICE_COUNT; a++) {
        tally->faces[a][faces[a] - 1]++;
        for (int b = a + 1; b < DICE_COUNT; b++)
            tally->pairs[pair++][(faces[a] - 1) * FACE_COUNT + faces[b] - 1]++;
    }
}

static void add_counts(uint64_t *counts, const uint64_t *more, int cells)
{
    for (int i = 0; i < cells; i++)
        counts[i] += more[i];
}

void dice_tally_merge(dice_tally *tally, const dice_tally *more)
{
    tally->throws += more->throws;
    for (int die = 0; die < DICE_COUNT; die++)
        add_counts(tally->faces[die], more->faces[die], FACE_COUNT);
    for (int pair = 0; pair < DICE_PAIRS; pair++)
        add_counts(tally->pairs[pair], more->pairs[pair], FACE_COUNT * FACE_COUNT);
    add_counts(tally->ranks, more->ranks, RANK_COUNT);
}

uint64_t dice_tally_face(const dice_tally *tally, uint32_t face)
{
    uint64_t count = 0;
    for (int die = 0; die < DICE_COUNT; die++)
        count += tally->faces[die][face];
    return count;
}

static double term(double seen, double expected)
{
    return (seen - expected) * (seen - expected) / expected;
}

static double against_uniform(const uint64_t *counts, int cells, uint64_t total)
{
    double sum = 0;
    for (int i = 0; i < cells; i++)
        sum += term((double)counts[i], (double)total / cells);
    return sum;
}

chi_square dice_tally_test_faces(const dice_tally *tally)
{
    if (tally->throws < EXPECTED_MIN)
        return (chi_square){0};
    uint64_t counts[FACE_COUNT];
    for (uint32_t face = 0; face < FACE_COUNT; face++)
        counts[face] = dice_tally_face(tally, face);
    return (chi_square){against_uniform(counts, FACE_COUNT, tally->throws * DICE_COUNT),
                        FACE_COUNT - 1};
}

chi_square dice_tally_test_each_die(const dice_tally *tally)
{
    chi_square test = {0};
    for (int die = 0; die < DICE_COUNT && tally->throws / FACE_COUNT >= EXPECTED_MIN; die++) {
        test.value += against_uniform(tally->faces[die], FACE_COUNT, tally->throws);
        test.freedom += FACE_COUNT - 1;
    }
    return test;
}

/* Pairs share dice, so their plain chi-squares cannot be added. What is left of each, once those
 * of its two dice are taken away, is independent of the other pairs' (Lancaster's partition). */
chi_square dice_tally_test_pairs(const dice_tally *tally)
{
    enum { CELLS = FACE_COUNT * FACE_COUNT };
    if (tally->throws / CELLS < EXPECTED_MIN)
        return (chi_square){0};
    double sum = -(DICE_COUNT - 1) * dice_tally_test_each_die(tally).value;
    for (int pair = 0; pair < DICE_PAIRS; pair++)
        sum += against_uniform(tally->pairs[pair], CELLS, tally->throws);
    return (chi_square){sum, DICE_PAIRS * (FACE_COUNT - 1) * (FACE_COUNT - 1)};
}

/* From the highest rank down, rare ranks share a cell until it expects enough. */
chi_square dice_tally_test_ranks(const dice_tally *tally, rank_table table)
{
    uint32_t rolls[RANK_COUNT], cells = 0;
    rank_count_rolls(table, rolls);
    double sum = 0, seen = 0, expected = 0, expected_later = (double)tally->throws;
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        double share = (double)tally->throws * rolls[rank] / ORDERED_ROLLS;
        seen += (double)tally->ranks[rank];
        expected += share;
        expected_later -= share;
        bool last = rank == RANK_COUNT - 1;
        if (expected < EXPECTED_MIN || (!last && expected_later < EXPECTED_MIN))
            continue;
        sum += term(seen, expected);
        cells++;
        seen = expected = 0;
    }
    return cells > 1 ? (chi_square){sum, cells - 1} : (chi_square){0};
}

/* The upper incomplete gamma ratio, by Q(a + 1, x) = Q(a, x) + x^a e^-x / a!. */
double chi_square_p(chi_square test)
{
    double x = test.value / 2;
    if (x <= 0)
        return 1;
    double p = test.freedom % 2 ? erfc(sqrt(x)) : 0;
    for (uint32_t twice_a = test.freedom % 2; twice_a < test.freedom; twice_a += 2)
        p += exp(twice_a / 2.0 * log(x) - x - lgamma(twice_a / 2.0 + 1));
    return fmin(p, 1);
}
