/* A set of tables, with a bit for each. */
#pragma once

#include "common/level/bowl.h"

/* Zero is empty. */
typedef struct {
    uint64_t words[(TABLES_MAX + 63) / 64];
} table_mask;

/* Ignores TABLE_NONE. */
static inline void table_mask_add(table_mask *mask, uint32_t table)
{
    if (table < TABLES_MAX)
        mask->words[table / 64] |= UINT64_C(1) << table % 64;
}

static inline bool table_mask_has(const table_mask *mask, uint32_t table)
{
    return table < TABLES_MAX && (mask->words[table / 64] >> table % 64 & 1);
}
