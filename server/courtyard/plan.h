/* The courtyard's measurements and colours, and the parts that it is built in. North is -Z.
 *
 *          +------[  main hall  ]-------+
 *          | spiral ==gallery== terrace |
 *          |  ~~~          stair   ramp |
 *     wing ] bridge    table            |
 *          |  ~~~                       [ wing
 *          +---------[ gate ]-----------+
 *          |  o   o   o     o   o   o   |   the banquet garden, when there
 *          |  o   o   o     o   o   o   |   is more than one table
 *          +----------------------------+
 */
#pragma once

#include "server/courtyard/mesh_builder.h"

#define YARD_HALF_WIDTH 15.0f
#define YARD_HALF_DEPTH 14.0f
#define HALL_HALF_WIDTH 8.0f
#define GALLERY_Y 3.25f
#define GALLERY_EDGE_Z (-11.0f)
#define HALL_EAVE_Y 6.4f

#define POND_WEST (-11.0f)
#define POND_EAST (-7.0f)
#define POND_NORTH (-7.0f)
#define POND_SOUTH 4.0f
#define POND_BED_Y (-0.375f) /* low enough to see, and high enough to step out of */

enum {
    COLOUR_PLAIN = 0xffffff,
    COLOUR_LACQUER = 0xa82a1e,
    COLOUR_DARK_WOOD = 0x4d2a1c,
    COLOUR_STONE = 0xc4c0b6,
    COLOUR_PLASTER = 0xe6ddcc,
    COLOUR_GOLD = 0xe8b64c,
    COLOUR_JADE = 0x2f8573,
};

#define GATE_HALF_WIDTH 2.0f
#define BANQUET_NORTH (YARD_HALF_DEPTH + 1) /* past two walls, back to back */

/* With no tables there is no banquet garden, and the gate is shut. */
typedef struct {
    uint32_t tables; /* all but the first, which stands in the yard */
    uint32_t columns, rows;
    float half_width, south;
} banquet_plan;

banquet_plan banquet_plan_for(uint32_t tables_in_all);
v3 banquet_table_spot(const banquet_plan *banquet, uint32_t index);
v3 banquet_aisle_spot(uint32_t row);

/* Each of these sets the builder's place and finish as it needs. */
void build_houses(mesh_builder *m, const banquet_plan *banquet);
void build_walkways(mesh_builder *m);
void build_garden(mesh_builder *m, const banquet_plan *banquet);
void build_banquet(mesh_builder *m, const banquet_plan *banquet);
void build_lanterns(mesh_builder *m);
