#include "server/import/assembly/survey.h"

#include "common/base/memory.h"

d3 survey_add(survey *measured, const d3 corners[3])
{
    d3 low = measured->triangles > 0 ? measured->min : corners[0];
    d3 high = measured->triangles > 0 ? measured->max : corners[0];
    for (int i = 0; i < 3; i++) {
        d3 point = corners[i];
        low = (d3){MIN(low.x, point.x), MIN(low.y, point.y), MIN(low.z, point.z)};
        high = (d3){MAX(high.x, point.x), MAX(high.y, point.y), MAX(high.z, point.z)};
    }
    measured->min = low;
    measured->max = high;
    measured->triangles++;

    d3 face = d3_face(corners[0], corners[1], corners[2]);
    measured->area += sqrt(d3_dot(face, face)) / 2;
    measured->area_facing =
        d3_add(measured->area_facing, (d3){fabs(face.x) / 2, fabs(face.y) / 2, fabs(face.z) / 2});
    return face;
}
