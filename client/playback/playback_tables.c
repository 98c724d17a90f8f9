#include "client/playback/playback_tables.h"

#include "common/base/memory.h"

#include <stdlib.h>

struct playback_tables {
    table_set *set;
    float die_size_m;    /* that the set was made for */
    table_layout layout; /* and what it was placed by */
    const octree *solid;
    table_summary summaries[TABLES_MAX];
};

playback_tables *playback_tables_create(void)
{
    return memory_zeroed(1, sizeof(playback_tables));
}

void playback_tables_destroy(playback_tables *tables)
{
    table_set_destroy(tables->set);
    free(tables);
}

static bool is_placed(const playback_tables *tables, const table_layout *layout,
                      const octree *solid)
{
    const uint8_t *placed = (const uint8_t *)tables->layout.bowls;
    return tables->solid == solid && tables->layout.count == layout->count &&
           memcmp(placed, layout->bowls, layout->count * sizeof layout->bowls[0]) == 0;
}

void playback_tables_update(playback_tables *tables, const mrec_cursor *now,
                            const loaded_level *loaded)
{
    const mrec_view *view = mrec_cursor_view(now);
    bool remade = !tables->set || view->setup.die_size_m != tables->die_size_m;
    if (remade) {
        table_set_destroy(tables->set);
        tables->die_size_m = view->setup.die_size_m;
        tables->set = table_set_create(tables->die_size_m);
    }
    if (remade || !is_placed(tables, &view->layout, loaded->solid)) {
        tables->layout = view->layout;
        tables->solid = loaded->solid;
        table_set_place(tables->set, view->layout.bowls, view->layout.count, loaded->solid);
    }
    for (uint32_t table = 0; table < view->layout.count; table++)
        table_summary_of(mrec_cursor_game(now, table), &tables->summaries[table]);
}

const table_set *playback_tables_set(const playback_tables *tables)
{
    return tables->set;
}

const table_summary *playback_tables_summaries(const playback_tables *tables)
{
    return tables->summaries;
}
