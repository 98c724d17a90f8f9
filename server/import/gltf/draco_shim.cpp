#include "server/import/gltf/draco_shim.h"

#include "server/import/gltf/component.h"

#include <cstring>
#include <draco/compression/decode.h>
#include <exception>

struct draco_mesh {
    draco::Mesh mesh;
};

static uint32_t component_of(draco::DataType type)
{
    switch (type) {
    case draco::DT_INT8:
        return GLTF_I8;
    case draco::DT_UINT8:
        return GLTF_U8;
    case draco::DT_INT16:
        return GLTF_I16;
    case draco::DT_UINT16:
        return GLTF_U16;
    case draco::DT_UINT32:
        return GLTF_U32;
    case draco::DT_FLOAT32:
        return GLTF_F32;
    default:
        return 0;
    }
}

static size_t element_bytes(const draco::PointAttribute &attribute)
{
    return size_t(draco::DataTypeLength(attribute.data_type())) * attribute.num_components();
}

static bool covers_every_point(const draco::Mesh &mesh, const draco::PointAttribute &attribute)
{
    if (!attribute.buffer() ||
        (!attribute.is_mapping_identity() && attribute.indices_map_size() < mesh.num_points()))
        return false;
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        size_t start = size_t(attribute.GetBytePos(attribute.mapped_index(point)));
        if (start + element_bytes(attribute) > attribute.buffer()->data_size())
            return false;
    }
    return true;
}

draco_mesh *draco_decode(const uint8_t *bytes, size_t size)
{
    try {
        draco::DecoderBuffer input;
        input.Init(reinterpret_cast<const char *>(bytes), size);
        auto decoded = std::make_unique<draco_mesh>();
        bool ok = draco::Decoder().DecodeBufferToGeometry(&input, &decoded->mesh).ok();
        return ok ? decoded.release() : nullptr;
    } catch (const std::exception &) {
        return nullptr;
    }
}

void draco_destroy(draco_mesh *mesh)
{
    delete mesh;
}

size_t draco_vertex_count(const draco_mesh *mesh)
{
    return mesh->mesh.num_points();
}

size_t draco_triangle_count(const draco_mesh *mesh)
{
    return mesh->mesh.num_faces();
}

void draco_copy_indices(const draco_mesh *mesh, uint8_t *out)
{
    for (draco::FaceIndex face(0); face < mesh->mesh.num_faces(); ++face)
        for (draco::PointIndex point : mesh->mesh.face(face)) {
            uint32_t index = point.value();
            std::memcpy(out, &index, sizeof index);
            out += sizeof index;
        }
}

bool draco_find_attribute(const draco_mesh *mesh, uint32_t id, draco_layout *layout)
{
    const draco::PointAttribute *attribute = mesh->mesh.GetAttributeByUniqueId(id);
    if (!attribute)
        return false;
    *layout = {component_of(attribute->data_type()), uint32_t(attribute->num_components()),
               element_bytes(*attribute)};
    return layout->component != 0 && layout->width <= 4 &&
           covers_every_point(mesh->mesh, *attribute);
}

void draco_copy_attribute(const draco_mesh *mesh, uint32_t id, uint8_t *out)
{
    const draco::PointAttribute &attribute = *mesh->mesh.GetAttributeByUniqueId(id);
    size_t size = element_bytes(attribute);
    for (draco::PointIndex point(0); point < mesh->mesh.num_points(); ++point, out += size)
        std::memcpy(out, attribute.GetAddressOfMappedIndex(point), size);
}
