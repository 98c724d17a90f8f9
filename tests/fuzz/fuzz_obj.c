/* An OBJ file, and after a form feed its MTL file. */
#include "tests/fuzz/fuzz_model.h"

static void fuzz_make_seeds(void)
{
    static const char *const seeds[] = {
        "mtllib a.mtl\no Floor\nv -4 0 -4\nv -4 0 4 1 0.5 0\nv 4 0 4\nv 4e0 0,5 -4\nv 0 0 1\n"
        "vt 0 1\nvn 0 1 1\nusemtl a\nf 1/1/1 2/1/1 \\\n3/1/1 4//1 -1\nusemtl b #2\nf 1 2 3 # c\n"
        "\fnewmtl a\nKd 1 0 0\nKe 1\nd 0.5\nmap_Kd -s 2 2 -clamp on x\\A.PNG\n"
        "newmtl b #2\nTr 0.1\nmap_Ke ../textures/a.tga\nmap_d \xc7\xbd.png\n",
        "o a_spawn\r\nv -9 0 -9\r\nv -9 0 9\r\nv 9 0 0\r\nf 1 2 3\r\ng b_dicebowl_nocam.001\r\n"
        "v 0 1 0\r\nv 1 2 0\r\nv -1 2 1\r\nv -1 2 -1\r\nf 4 5 6\r\nf 4 6 7\r\nf 4 7 5\r\n"
        "g dicetable_noimport\r\nf 1 2 4",
    };
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++)
        fuzz_add_seed(seeds[i], strlen(seeds[i]));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *feed = memchr(data, '\f', size);
    size_t model_size = feed ? (size_t)(feed - data) : size;
    scratch_folder scratch;
    scratch_open(&scratch);
    scratch_write(&scratch, "a.mtl", data + model_size, size - model_size);
    fuzz_import(&scratch, "a.obj", data, model_size);
    return 0;
}
