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
    measured->area += d3_length(face) / 2;
    return face;
}

void survey_transform(survey *measured, const affine *change)
{
    d3 a = affine_point(change, measured->min), b = affine_point(change, measured->max);
    measured->min = (d3){MIN(a.x, b.x), MIN(a.y, b.y), MIN(a.z, b.z)};
    measured->max = (d3){MAX(a.x, b.x), MAX(a.y, b.y), MAX(a.z, b.z)};
    measured->area *= d3_dot(change->x, change->x);
}
