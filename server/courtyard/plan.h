/* The courtyard's measurements and colours, and the parts that it is built in. North is -Z.
 *
 *          +------[  main hall  ]-------+
 *          | spiral ==gallery== terrace |
 *          |  ~~~          stair   ramp |
 *     wing ] bridge    table            |
 *          |  ~~~                       [ wing
 *          +---------[ gate ]-----------+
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

/* Each of these sets the mason's place and finish as it needs. */
void build_houses(mesh_builder *m);
void build_walkways(mesh_builder *m);
void build_garden(mesh_builder *m);
void build_lanterns(mesh_builder *m);
