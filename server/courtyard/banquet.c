/* The garden south of the gate: rows of tables on both sides of an aisle, each under a lantern. */
#include "common/base/memory.h"
#include "server/courtyard/lanterns.h"
#include "server/courtyard/plan.h"

#define PITCH_M 6.0f /* leaves a way between the rings of players at two tables */
#define MARGIN_M 2.0f
#define POLE_M 5.6f

enum { COLUMNS_MIN = 4 };

banquet_plan banquet_plan_for(uint32_t tables_in_all)
{
    banquet_plan plan = {.tables = tables_in_all - 1, .columns = COLUMNS_MIN};
    while (plan.columns * plan.columns < plan.tables)
        plan.columns += 2;
    plan.rows = (plan.tables + plan.columns - 1) / plan.columns;
    plan.half_width = GATE_HALF_WIDTH + PITCH_M * (float)plan.columns / 2 + MARGIN_M;
    plan.south = BANQUET_NORTH + PITCH_M * (float)plan.rows + 2 * MARGIN_M;
    return plan;
}

v3 banquet_aisle_spot(uint32_t row)
{
    return (v3){0, 0, BANQUET_NORTH + MARGIN_M + PITCH_M * ((float)row + 0.5f)};
}

/* A row fills from the aisle outward, left and right in turn, like the houses of a street. */
v3 banquet_table_spot(const banquet_plan *banquet, uint32_t index)
{
    uint32_t place = index % banquet->columns, from_aisle = place / 2;
    v3 spot = banquet_aisle_spot(index / banquet->columns);
    spot.x = (place % 2 ? -1.0f : 1.0f) * (GATE_HALF_WIDTH + PITCH_M * ((float)from_aisle + 0.5f));
    return spot;
}

static void pave(mesh_builder *m, const banquet_plan *banquet)
{
    const float aisle = GATE_HALF_WIDTH, side = banquet->half_width, north = YARD_HALF_DEPTH;
    mesh_builder_use(m, SURFACE_FLOOR_TILE, COLOUR_PLAIN, ROLE_STRUCTURE);
    mesh_builder_floor(m, -aisle, north, aisle, banquet->south, 0);
    mesh_builder_use(m, SURFACE_GRANITE, 0xdcdcdc, ROLE_STRUCTURE);
    mesh_builder_floor(m, -side, north, -aisle, banquet->south, 0);
    mesh_builder_floor(m, aisle, north, side, banquet->south, 0);
}

/* The cord runs across the table's square from corner to corner, so that no pole is in a seat. */
static void light_table(mesh_builder *m, const banquet_plan *banquet, uint32_t index)
{
    v3 top = raised(banquet_table_spot(banquet, index), POLE_M);
    v3 corner = {top.x > 0 ? PITCH_M / 2 : -PITCH_M / 2, 0, PITCH_M / 2};
    bool starts_diagonal = index < banquet->columns || index % banquet->columns < 2;
    if (starts_diagonal)
        lantern_pole(m, v3_sub(top, corner));
    lantern_pole(m, v3_add(top, corner));
    lantern_string(m, v3_sub(top, corner), v3_add(top, corner), 1, LANTERN_BANQUET,
                   LANTERN_BANQUET);
}

void build_banquet(mesh_builder *m, const banquet_plan *banquet)
{
    if (banquet->tables == 0)
        return;
    mesh_builder_stand(m, (v3){0}, 0);
    pave(m, banquet);
    for (uint32_t i = 0; i < banquet->tables; i++)
        light_table(m, banquet, i);
}
