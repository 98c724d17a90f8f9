/* Counts of scored throws, and Pearson's chi-square tests of them against fair dice. */
#pragma once

#include "server/bobing/rank.h"

enum { FACE_COUNT = 6, DICE_PAIRS = DICE_COUNT * (DICE_COUNT - 1) / 2, ORDERED_ROLLS = 46656 };

/* Zero is no throws yet. */
typedef struct {
    uint64_t throws;
    uint64_t faces[DICE_COUNT][FACE_COUNT];
    uint64_t pairs[DICE_PAIRS][FACE_COUNT * FACE_COUNT];
    uint64_t ranks[RANK_COUNT];
} dice_tally;

typedef struct {
    double value;
    uint32_t freedom; /* its degrees; 0 when there were too few throws for the test */
} chi_square;

void dice_tally_add(dice_tally *tally, const uint8_t faces[DICE_COUNT], rank_table table);
void dice_tally_merge(dice_tally *tally, const dice_tally *more);
uint64_t dice_tally_face(const dice_tally *tally, uint32_t face); /* from 0, over all six dice */

/* Whether each face comes up equally often: over all six dice, and on each die. */
chi_square dice_tally_test_faces(const dice_tally *tally);
chi_square dice_tally_test_each_die(const dice_tally *tally);
/* Whether one die tells anything of another, summed over the 15 pairs. */
chi_square dice_tally_test_pairs(const dice_tally *tally);
chi_square dice_tally_test_ranks(const dice_tally *tally, rank_table table);

/* How often fair dice give a larger value. */
double chi_square_p(chi_square test);
