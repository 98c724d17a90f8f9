/* glTF as text, with its buffer beside it, and as GLB. */
#include "tests/fuzz/fuzz_model.h"

#include <meshoptimizer.h>

enum { PACKED_AT = 56, BUFFER_BYTES = 256 };

/* Four corners, six indices, and the corners again through meshopt. Returns the size of those. */
static size_t fill_buffer(uint8_t buffer[BUFFER_BYTES])
{
    static const float corners[4][3] = {{-4, 0, -4}, {-4, 0, 4}, {4, 0, 4}, {4, 1, -4}};
    memset(buffer, 0, BUFFER_BYTES);
    memcpy(buffer, corners, sizeof corners);
    memcpy(buffer + sizeof corners, (uint8_t[]){0, 1, 2, 0, 2, 3}, 6);
    return meshopt_encodeVertexBuffer(buffer + PACKED_AT, BUFFER_BYTES - PACKED_AT, corners, 4,
                                      sizeof *corners);
}

/* Written with apostrophes, for the sake of the reader. */
static const char scene[] =
    "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0,2]}],'nodes':["
    "{'children':[1],'name':'a_spawn','rotation':[0,1,0,0],'translation':[1,2,3],"
    "'extensions':{'KHR_lights_punctual':{'light':0}}},"
    "{'mesh':0,'matrix':[1,0,0,0,0,1,0,0,0,0,-1,0,0,0,0,1],'extras':{'moonroom':'bowl nocam'}},"
    "{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}}],"
    "'meshes':[{'primitives':[{'indices':1,'material':0,"
    "'attributes':{'POSITION':0,'NORMAL':2,'TEXCOORD_0':3,'COLOR_0':3}},"
    "{'mode':5,'attributes':{'POSITION':2}}]}],'accessors':["
    "{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'},"
    "{'bufferView':1,'componentType':5121,'count':6,'type':'SCALAR'},"
    "{'bufferView':2,'componentType':5126,'count':4,'type':'VEC3','sparse':{'count':2,"
    "'indices':{'bufferView':1,'componentType':5121},'values':{'bufferView':0}}},"
    "{'bufferView':0,'byteOffset':2,'componentType':5122,'normalized':true,'count':4,'type':'VEC4'}"
    "],'bufferViews':[{'buffer':0,'byteLength':48,'byteStride':12},"
    "{'buffer':0,'byteOffset':48,'byteLength':6},{'extensions':{'EXT_meshopt_compression':"
    "{'buffer':0,'byteOffset':56,'byteLength':%zu,'byteStride':12,'count':4,'mode':'ATTRIBUTES',"
    "'filter':'NONE'}}}],'buffers':[{%s}],"
    "'materials':[{'alphaMode':'MASK','emissiveFactor':[1,0,0],'emissiveTexture':{'index':1},"
    "'pbrMetallicRoughness':{'baseColorTexture':{'index':0,"
    "'extensions':{'KHR_texture_transform':{'rotation':1,'scale':[2,2]}}}}}],"
    "'textures':[{'source':0,'sampler':0},{'source':1}],'samplers':[{'wrapS':33071}],"
    "'images':[{'uri':'%%61.png'},{'uri':'data:image/jpeg;base64,/9j/wAALCAABAAEBAREA/9k='}],"
    "'extensions':{'KHR_lights_punctual':{'lights':[{'range':3,'color':[1,1,0]}]}},"
    "'extensionsRequired':['KHR_mesh_quantization']}";

static byte_buffer scene_text(size_t packed_size, const char *buffer_members)
{
    byte_buffer text = {0};
    bytes_printf(&text, scene, packed_size, buffer_members);
    for (size_t i = 0; i < text.size; i++)
        text.data[i] = text.data[i] == '\'' ? '"' : text.data[i];
    return text;
}

static void fuzz_make_seeds(void)
{
    uint8_t buffer[BUFFER_BYTES];
    size_t packed_size = fill_buffer(buffer);
    byte_buffer text = scene_text(packed_size, "'uri':'a.bin'"), glb = {0};
    fuzz_add_seed(text.data, text.size);
    bytes_free(&text);

    text = scene_text(packed_size, "");
    bytes_append(&glb, "glTF\2\0\0\0", 8);
    bytes_append_u32(&glb, (uint32_t)(28 + text.size + sizeof buffer));
    bytes_append_u32(&glb, (uint32_t)text.size);
    bytes_printf(&glb, "JSON%s", (const char *)text.data);
    bytes_append_u32(&glb, sizeof buffer);
    bytes_append(&glb, "BIN", 4);
    bytes_append(&glb, buffer, sizeof buffer);
    fuzz_add_seed(glb.data, glb.size);
    bytes_free(&text);
    bytes_free(&glb);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t buffer[BUFFER_BYTES];
    fill_buffer(buffer);
    scratch_folder scratch;
    scratch_open(&scratch);
    scratch_write(&scratch, "a.bin", buffer, sizeof buffer);
    fuzz_import(&scratch, "a.gltf", data, size);
    return 0;
}
