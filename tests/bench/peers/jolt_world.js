// A jolt-physics world with one layer, and a mesh in it.
import initJolt from "jolt-physics";

export const Jolt = await initJolt();
export const LAYER = 0;

export function createWorld() {
  const pairs = new Jolt.ObjectLayerPairFilterTable(1);
  pairs.EnableCollision(LAYER, LAYER);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(LAYER, new Jolt.BroadPhaseLayer(0));
  const settings = new Jolt.JoltSettings();
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter =
    new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
  return new Jolt.JoltInterface(settings);
}

export function meshShape(positions, indices) {
  const vertices = new Jolt.VertexList();
  const triangles = new Jolt.IndexedTriangleList();
  const vertex = new Jolt.Float3(0, 0, 0);
  const triangle = new Jolt.IndexedTriangle(0, 0, 0, 0);
  for (let i = 0; i < positions.length; i += 3) {
    [vertex.x, vertex.y, vertex.z] = positions.subarray(i, i + 3);
    vertices.push_back(vertex);
  }
  for (let i = 0; i < indices.length; i += 3) {
    for (let corner = 0; corner < 3; corner++)
      triangle.set_mIdx(corner, indices[i + corner]);
    triangles.push_back(triangle);
  }
  const materials = new Jolt.PhysicsMaterialList();
  return new Jolt.MeshShapeSettings(vertices, triangles, materials).Create().Get();
}
